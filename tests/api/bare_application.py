"""The factory that someone would write to serve Tapete with an ASGI server of their choice."""

import os

from app.runtime.settings import Settings
from app.server.root import Node


def create():
    settings = Settings(database_url=os.environ["DATABASE_URL"], rate_limits=False, bot_delay=0)
    return Node(settings).application()
