"""What a tournament's log holds. An entrant is a number, so only two events have a player's id."""

from typing import Any, Literal

from domain.values import Value

Format = Literal["round_robin", "swiss"]
# A numerator and a denominator, so that sums are exact and equal points are equal.
Points = tuple[int, int]


class Terms(Value, frozen=True):
    name: str
    game: str
    rules_version: int
    format: Format
    seats: int
    turn_seconds: int
    # `None` leaves it to the number of entrants.
    rounds: int | None
    lobby_seconds: int
    public: bool


class Meeting(Value, frozen=True):
    """A match of a round, with its entrants in the order of their seats."""

    match_id: str
    entrants: tuple[int, ...]


class Created(Value, frozen=True, tag="created"):
    """`player_id` is `None` if the operator made it."""

    player_id: str | None
    terms: Terms
    options: dict[str, Any]


class Entered(Value, frozen=True, tag="entered"):
    player_id: str


class Withdrew(Value, frozen=True, tag="withdrew"):
    """Before the start this strikes the entrant out, and those after it move up."""

    entrant: int
    by_operator: bool


class Started(Value, frozen=True, tag="started"):
    rounds: int


class RoundPaired(Value, frozen=True, tag="round_paired"):
    round: int
    meetings: tuple[Meeting, ...]
    byes: tuple[int, ...]


class MatchesArranged(Value, frozen=True, tag="matches_arranged"):
    """The round's matches exist, and nobody who has left is waited for in them."""


class MatchScored(Value, frozen=True, tag="match_scored"):
    meeting: Meeting
    points: tuple[Points, ...]


class ScoreAnnulled(Value, frozen=True, tag="score_annulled"):
    """The match was voided, and these points are taken back."""

    meeting: Meeting
    points: tuple[Points, ...]


class MatchReplaced(Value, frozen=True, tag="match_replaced"):
    """A restore ended the match `match_id`, so table `number` plays again, as `meeting`."""

    match_id: str
    round: int
    number: int
    meeting: Meeting


class Ended(Value, frozen=True, tag="ended"):
    status: Literal["finished", "cancelled"]


TournamentEvent = (
    Created
    | Entered
    | Withdrew
    | Started
    | RoundPaired
    | MatchesArranged
    | MatchScored
    | ScoreAnnulled
    | MatchReplaced
    | Ended
)
