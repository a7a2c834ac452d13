"""Getting a seat: in a new match, by a room code, or in a rematch."""

from dataclasses import dataclass

from app.feature import Base, Feature
from app.features.lobbies import invitation_limits, rematch_offers, room_codes, tables
from app.features.lobbies.invitation_routes import InvitationRoutes
from app.features.lobbies.invitations import Invitations
from app.features.lobbies.lobbies import Lobbies
from app.features.lobbies.match_routes import MatchRoutes
from app.features.lobbies.rematches import Rematches
from app.features.lobbies.room_routes import RoomRoutes
from app.features.lobbies.tables import invitation_claims as claims
from app.features.matches import MatchesFeature
from app.jobs.batches import sweeping
from app.jobs.removal import deleting


@dataclass(frozen=True, kw_only=True)
class LobbiesFeature(Feature):
    lobbies: Lobbies


def feature(base: Base, matches: MatchesFeature) -> LobbiesFeature:
    database, hub = base.database, base.hub
    lobbies = Lobbies(database, matches.cache, matches.writer, base.registry, base.clock)
    return LobbiesFeature(
        routes=[MatchRoutes, RoomRoutes, InvitationRoutes],
        services=[
            lobbies,
            Rematches(database, lobbies, hub),
            Invitations(database, lobbies, matches.writer, hub),
            matches.lists,
        ],
        inline_writes=[*room_codes.WRITES, *rematch_offers.WRITES],
        jobs=[sweeping(database, base.clock, claims, invitation_limits.lapsed)],
        erasers=[
            deleting(claims.c.player_id),
            deleting(claims.c.inviter_id),
            deleting(tables.rematch_offers.c.player_id),
        ],
        lobbies=lobbies,
    )
