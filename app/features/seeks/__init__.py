"""Asking for any rival: seeks are paired into invitations."""

from app.feature import Base, Feature
from app.features.lobbies import LobbiesFeature
from app.features.matches import MatchesFeature
from app.features.seeks import outcomes, pairings, pauses, tables
from app.features.seeks.pairer import Pairer
from app.features.seeks.routes import SeekRoutes
from app.features.seeks.seeks import Seeks
from app.jobs.removal import deleting


def feature(base: Base, matches: MatchesFeature, lobbies: LobbiesFeature) -> Feature:
    pairer = Pairer(base.database, lobbies.lobbies, base.clock, base.uptime)
    return Feature(
        routes=[SeekRoutes],
        services=[Seeks(base.database, matches.cache, matches.writer, base.jobs, base.clock)],
        inline_writes=[*outcomes.WRITES, *pauses.WRITES],
        jobs=pairer.jobs,
        withdrawals=[deleting(tables.seeks.c.player_id)],
        erasers=[pairings.erase, deleting(tables.seek_pauses.c.player_id)],
    )
