"""The feed, webhooks and the player's stream."""

from app.server.parts import Parts


def wire(parts: Parts) -> None:
    pass
