"""The browser client. It uses only the public API."""
