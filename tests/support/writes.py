"""What a node commits beside each entry, for tests that append without one."""

from app.erasure.mentions import MENTIONS
from app.server.root import Node
from app.settings import Settings

_node = Node(Settings(database_url="postgresql://unused"))
# Recorded matches have no rows in `players` for a mention to refer to.
INLINE_WRITES = [each for each in _node.parts.inline_writes if each is not MENTIONS]
