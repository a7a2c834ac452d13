"""A real PostgreSQL in a data directory, for whoever gives no database URL."""

from app.database.private.directory import default_data_dir, is_unused
from app.database.private.sharing import private_database

__all__ = ["default_data_dir", "is_unused", "private_database"]
