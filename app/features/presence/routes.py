from litestar import Controller
from litestar.di import NamedDependency

from app.features.matches.live.match_cache import MatchCache
from app.features.players.guards import token_optional
from app.features.presence.presence import Presence
from app.http.parameters import MatchId
from app.http.routing import get
from domain.refusals import Code
from domain.values import Value


class SeatPresence(Value, frozen=True):
    """Whether a seat's player is there. A bot always is."""

    seat: int
    present: bool


class MatchPresence(Value, frozen=True):
    """Every seat, in order."""

    seats: list[SeatPresence]


class PresenceRoutes(Controller):
    tags = ("matches",)

    @get(
        "/v1/matches/{match_id:str}/presence",
        guards=[token_optional],
        errors=[Code.MATCH_NOT_FOUND],
    )
    async def get_presence(
        self,
        match_id: MatchId,
        cache: NamedDependency[MatchCache],
        presence: NamedDependency[Presence],
    ) -> MatchPresence:
        """See who is at the table.

        A seat is present while its player waits on this match or on its own stream, and for 30
        seconds after its last request.
        """
        seats = (await cache.current(match_id)).latest.seats
        there = await presence.present({s.player_id for s in seats if s.player_id}, match_id)
        return MatchPresence(
            [SeatPresence(s.seat, s.bot is not None or s.player_id in there) for s in seats]
        )
