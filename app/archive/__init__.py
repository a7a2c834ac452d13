"""`tapete archive`: a checked copy of all that a server makes public. It is a client of the API.

A run reads the server into a snapshot, holds that to the archive's own, fetches the exports that
are new, and checks the whole. Nothing that grows with the server is held in memory.
"""
