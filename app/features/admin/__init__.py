"""The routes under /v1/admin, which only the operator may use."""
