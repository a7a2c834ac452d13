"""The HTTP contract, on a real socket and a real PostgreSQL."""
