"""Ratings and tournaments."""

from app.server.parts import Parts


def wire(parts: Parts) -> None:
    pass
