"""Lobbies, invitations, presence and seeks."""

from app.lobbies.lobbies import Lobbies
from app.lobbies.match_routes import MatchRoutes
from app.lobbies.rematches import Rematches
from app.lobbies.room_codes import LEASES
from app.lobbies.room_routes import RoomRoutes
from app.server.parts import Parts


def wire(parts: Parts) -> None:
    lobbies = Lobbies(parts.database, parts.cache, parts.writer, parts.shelf, parts.clock)
    parts.controllers += [MatchRoutes, RoomRoutes]
    parts.services |= {"lobbies": lobbies, "rematches": Rematches(parts.cache, lobbies)}
    parts.inline_writes.append(LEASES)
