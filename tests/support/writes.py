"""What a node commits beside each entry, for tests that append without one."""

from app.server.root import Node
from app.settings import Settings

INLINE_WRITES = Node(Settings(database_url="postgresql://unused")).parts.inline_writes
