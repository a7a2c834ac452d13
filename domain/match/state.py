"""A match at one version."""

from typing import Any, Literal

from domain.fairness.chance import Chance
from domain.instants import Instant
from domain.match.events import Bot, MatchCreated, Result
from domain.rules import AnyGame
from domain.values import Hex, Occupant, Value

Status = Literal["lobby", "playing", "finished", "abandoned"]

TIMEOUTS_TO_RESIGN = 3


class Seat(Value, frozen=True):
    """A place at the table. A bot has no `player_id`.

    `in_play` is true until it leaves a match in play, and then `left_by` says how. `team` is `null`
    before the start, and in a game without teams. `key` is the one that signs its commands, if any.
    """

    seat: int
    name: str
    player_id: str | None
    bot: Bot | None
    in_play: bool
    team: int | None = None
    left_by: Literal["resigned", "timed_out"] | None = None
    key: Hex | None = None


class Wait(Value, frozen=True):
    """The entry since which a seat has been awaited."""

    seat: int
    version: int
    at: Instant


class Match(Value, frozen=True):
    game: AnyGame
    settings: MatchCreated
    # Both are of the game's own types. The state holds every secret, and is `None` in the lobby.
    options: Any
    game_state: Any = None

    # `None` if the server made the match. Ids are in no event but `seat_taken`, to ease erasure.
    creator_id: str | None = None
    # Empty unless the match is an invitation.
    invite: tuple[str, ...] = ()
    declined_by: str | None = None
    barred: tuple[str, ...] = ()
    # Of the entries so far, until the lobby closes.
    lobby_digest: str = ""

    version: int = 0
    hash: str = ""
    at: Instant = ""
    created_at: Instant = ""
    started_at: Instant | None = None

    status: Status = "lobby"
    host: int | None = None
    seats: tuple[Seat, ...] = ()
    # Who sits in each seat.
    occupants: tuple[Occupant, ...] = ()
    # How many times in a row each seat has run out of time.
    timeouts: tuple[int, ...] = ()
    # Whether any person has moved or resigned, rather than the clock for it.
    played: bool = False
    # The seats that have left the match in play, the first to go first.
    gone: tuple[int, ...] = ()
    # How many times a seat has been taken, which is the number of the next occupant.
    sittings: int = 0
    entropy: tuple[str, ...] = ()

    awaiting: tuple[int, ...] = ()
    deadline: Instant | None = None
    # The seconds of a wait that lapses at no cost.
    window: int | None = None
    # Only in a window, and for seats that are or were awaited together. Any other seat waits since
    # the last entry.
    waits: tuple[Wait, ...] = ()
    result: Result | None = None
    # One that is voided after its end keeps its log, so then only the store can set this.
    voided: bool = False

    @property
    def id(self) -> str:
        return self.settings.match_id

    @property
    def over(self) -> bool:
        return self.result is not None

    @property
    def seconds_allowed(self) -> int | None:
        """For the present wait."""
        return self.window or self.settings.turn_seconds

    @property
    def invited(self) -> tuple[str, ...]:
        """Those yet to answer."""
        if self.status != "lobby":
            return ()
        return tuple(each for each in self.invite if not self.seats_of(each))

    def entropy_with(self, added: str | None) -> tuple[str, ...]:
        return self.entropy if added is None else (*self.entropy, added)

    def next_chance(self, seed: bytes, added_entropy: str | None = None) -> Chance:
        """What the next entry draws from, starting at its first draw."""
        return Chance(seed, self.entropy_with(added_entropy), self.version + 1)

    def seats_of(self, player_id: str) -> list[int]:
        return [seat.seat for seat in self.seats if seat.player_id == player_id]

    def seat_of(self, occupant: Occupant | None) -> int | None:
        return self.occupants.index(occupant) if occupant in self.occupants else None
