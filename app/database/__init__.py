"""PostgreSQL itself: the engine, URLs, Citus, and the private server."""
