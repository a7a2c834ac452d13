"""A folder for each feature. `app/server/root.py` lists them."""
