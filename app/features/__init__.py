"""A folder for each feature. `app/server/features.py` lists them."""
