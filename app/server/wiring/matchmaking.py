"""Lobbies, invitations, presence and seeks."""

from functools import partial

from app.features.inbox.changes import Changes
from app.features.lobbies import invitation_limits, open_invitations, rematch_offers, room_codes
from app.features.lobbies.invitation_routes import InvitationRoutes
from app.features.lobbies.invitations import Invitations
from app.features.lobbies.lobbies import Lobbies
from app.features.lobbies.match_routes import MatchRoutes
from app.features.lobbies.rematches import Rematches
from app.features.lobbies.room_routes import RoomRoutes
from app.features.presence import store as presence_store
from app.features.presence.presence import PUBLISH_SECONDS, Presence
from app.features.presence.routes import PresenceRoutes
from app.features.seeks import outcomes, pairings
from app.features.seeks.pairer import PAIRING_SECONDS, Pairer
from app.features.seeks.routes import SeekRoutes
from app.features.seeks.seeks import Seeks
from app.server.parts import Parts


def wire(parts: Parts, changes: Changes) -> tuple[Lobbies, Pairer]:
    database = parts.database
    lobbies = Lobbies(database, parts.cache, parts.writer, parts.registry, parts.clock)
    presence = Presence(database, parts.sessions, parts.uptime.node_id)
    seeks = Seeks(database, parts.clock)
    pairer = Pairer(database, lobbies, parts.clock, parts.uptime, parts.background)

    parts.controllers += [MatchRoutes, RoomRoutes, InvitationRoutes, PresenceRoutes, SeekRoutes]
    parts.services |= {
        "lobbies": lobbies,
        "rematches": Rematches(database, lobbies, changes),
        "invitations": Invitations(database, lobbies, parts.writer, changes),
        "presence": presence,
        "seeks": seeks,
    }
    changes.invitations.append(partial(open_invitations.of_players, database))
    parts.inline_writes += [*room_codes.WRITES, *rematch_offers.WRITES, *outcomes.WRITES]
    parts.chores += [(presence.publish, PUBLISH_SECONDS), (pairer.make_round, PAIRING_SECONDS)]
    parts.withdrawals.append(seeks.withdraw)
    parts.erasers += [invitation_limits.erase, presence_store.erase, pairings.erase]
    return lobbies, pairer
