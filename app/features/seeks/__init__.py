"""Asking for any rival: seeks are paired into invitations."""

from app.feature import Base, Feature
from app.features.lobbies import LobbiesFeature
from app.features.seeks import outcomes, pairings, tables
from app.features.seeks.pairer import Pairer
from app.features.seeks.routes import SeekRoutes
from app.features.seeks.seeks import Seeks
from app.jobs.removal import deleting


def feature(base: Base, lobbies: LobbiesFeature) -> Feature:
    pairer = Pairer(base.database, lobbies.lobbies, base.clock, base.uptime)
    return Feature(
        routes=[SeekRoutes],
        services=[Seeks(base.database, base.jobs, base.clock)],
        inline_writes=outcomes.WRITES,
        jobs=pairer.jobs,
        withdrawals=[deleting(tables.seeks.c.player_id)],
        erasers=[pairings.erase],
    )
