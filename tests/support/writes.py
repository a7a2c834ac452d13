"""What a node commits beside each entry, for tests that append without one."""

from app.features.removals.mentions import MENTIONS
from app.runtime.settings import Settings
from app.server.root import Node

_node = Node(Settings(database_url="postgresql://unused"))
# Recorded matches have no rows in `players` for a mention to refer to.
INLINE_WRITES = [
    each for feature in _node.features for each in feature.inline_writes if each is not MENTIONS
]
