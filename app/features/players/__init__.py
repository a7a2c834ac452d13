"""Who is calling: players, their tokens, and tickets for streams."""

from dataclasses import dataclass
from datetime import timedelta

from app.feature import Base, Feature
from app.features.players.codes import Codes
from app.features.players.credentials import Credentials
from app.features.players.device_routes import DeviceRoutes
from app.features.players.devices import NOTE_USE_SECONDS, Devices
from app.features.players.operator_tables import operator_actions
from app.features.players.removing import Removing
from app.features.players.routes import PlayerRoutes
from app.features.players.sessions import REVOCATION_CHECK_SECONDS, Sessions
from app.features.players.tables import player_codes, tokens
from app.features.players.tickets import RENEWAL_SECONDS, Tickets
from app.http.limits import Allowance
from app.jobs.batches import sweeping
from app.jobs.removal import replacing
from app.runtime.background import Chore


@dataclass(frozen=True, kw_only=True)
class PlayersFeature(Feature):
    sessions: Sessions
    tickets: Tickets
    codes: Codes
    removing: Removing


def feature(base: Base) -> PlayersFeature:
    database, clock, settings = base.database, base.clock, base.settings
    most, enforced = settings.room_misses_per_hour, settings.rate_limits
    misses = Allowance("wrong codes", most, timedelta(hours=1), enforced=enforced)
    sessions, tickets = Sessions(database, base.hub), Tickets(database, clock)
    codes, devices = Codes(database, clock, misses), Devices(database, sessions, clock)
    removing = Removing(database, sessions, base.jobs)
    return PlayersFeature(
        routes=[PlayerRoutes, DeviceRoutes],
        services=[Credentials(database, sessions, tickets), codes, devices, removing, settings],
        # Before any token is cached, so that no revocation falls between the two.
        preparations=[sessions.follow_revocations],
        chores=[
            Chore("revocations", sessions.follow_revocations, REVOCATION_CHECK_SECONDS),
            Chore("tickets", tickets.renew, RENEWAL_SECONDS),
            Chore("devices", devices.note_use, NOTE_USE_SECONDS),
        ],
        jobs=[
            tickets.sweep,
            sweeping(database, clock, player_codes, lambda now: player_codes.c.expires_at <= now),
        ],
        # The revoked tokens stay, since other nodes hear of a revocation by reading them.
        erasers=[replacing(tokens.c.player_id), replacing(operator_actions.c.target)],
        sessions=sessions,
        tickets=tickets,
        codes=codes,
        removing=removing,
    )
