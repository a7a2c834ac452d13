"""The operator's key, routes and console."""
