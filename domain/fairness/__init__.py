"""Deals that nobody can choose, and a log that anybody can check."""
