"""Devices, erasure and the operator's routes."""

from app.server.parts import Parts


def wire(parts: Parts) -> None:
    pass
