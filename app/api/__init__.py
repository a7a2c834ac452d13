"""The HTTP API: thin Litestar handlers, one module for each resource."""
