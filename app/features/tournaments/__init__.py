"""Tournaments: their logs, their routes, and the work that makes their rounds."""
