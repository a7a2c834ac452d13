"""Puts the parts together, and runs them on a socket."""
