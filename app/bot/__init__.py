"""`tapete bot`: a client of the public API, which imports nothing of the server."""
