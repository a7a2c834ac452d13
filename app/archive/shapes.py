"""What the checks read of each line. A later server may send more, which is kept too."""

from typing import Annotated, Any

from msgspec import Meta

from domain.instants import Instant
from domain.values import Value

# It goes into addresses and the names of files, so it is nothing but a UUID.
Id = Annotated[
    str,
    Meta(pattern=r"^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\Z", description="a UUID."),
]


class Identified(Value, frozen=True):
    id: Id


class Item(Value, frozen=True):
    position: int
    at: Instant
    type: str
    hash: str | None = None
    match_id: Id | None = None
    version: int | None = None
    entry_hash: str | None = None
    player_hash: str | None = None
    back_to: int | None = None


class ShownTournament(Value, frozen=True):
    id: Id
    public: bool
    status: str
    round: int
    standings: list[dict[str, Any]]
    # The last version of its log that had been read before this was.
    since: int = 0


class TournamentLine(Value, frozen=True):
    tournament_id: Id
    version: int
    at: Instant
    event: dict[str, Any]


class Rating(Value, frozen=True):
    game: str
    player_id: str
    rating: float
    mu: float
    sigma: float
    matches: int


class Profile(Value, frozen=True):
    """Of a rated player who was on no page of a leaderboard. A banned one has no `ratings`."""

    player_id: Id
    ratings: list[Rating] | None
