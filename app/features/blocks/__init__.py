"""Whom a player wants to hear nothing from. Invitations, seeks and messages each ask the table."""

from app.feature import Base, Feature
from app.features.blocks.blocks import Blocks
from app.features.blocks.routes import BlockRoutes
from app.features.blocks.tables import blocks
from app.jobs.removal import deleting


def feature(base: Base) -> Feature:
    return Feature(
        routes=[BlockRoutes],
        services=[Blocks(base.database, base.hub, base.clock)],
        erasers=[deleting(blocks.c.player_id), deleting(blocks.c.blocked_id)],
    )
