"""What a tournament's log holds. An entrant is a number, so only two events have a player's id."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from domain.match.commands import Options
from domain.values import Value

# A tournament version freezes pairing and scoring, as `rules_version` does a game's rules. A change
# to either is a new number, and older tournaments go on, and are checked, as they were made.
KNOWN_TOURNAMENT_VERSIONS = (1, 2)
LATEST_TOURNAMENT_VERSION = KNOWN_TOURNAMENT_VERSIONS[-1]
MOST_SWISS_ROUNDS = 64

Seats = Annotated[int, Meta(ge=2, le=255)]
Rounds = Annotated[int, Meta(ge=1, le=MOST_SWISS_ROUNDS)]
Format = Literal["round_robin", "swiss"]
# A numerator and a denominator, so that sums are exact and equal points are equal.
Points = tuple[int, int]


class TournamentTerms(Value, frozen=True):
    """`rules_version` is the game's. A `rounds` of `null` leaves it to the number of entrants."""

    name: str
    game: str
    rules_version: int
    format: Format
    seats: Seats
    turn_seconds: int
    rounds: Rounds | None
    lobby_seconds: int
    public: bool
    signed: bool = False
    tournament_version: int = 1


class Meeting(Value, frozen=True):
    """A match of a round, with its entrants in the order of their seats."""

    match_id: str
    entrants: tuple[int, ...]


class Forfeit(Value, frozen=True):
    """In a round robin, `winner` gets 1 for a match that the withdrawn `absent` does not play."""

    winner: int
    absent: int


class TournamentCreated(Value, frozen=True, tag="created"):
    """The first event. `player_id` is `null` if the operator made the tournament."""

    player_id: str | None
    terms: TournamentTerms
    options: Options


class Entered(Value, frozen=True, tag="entered"):
    """A player takes the next entrant's number, counting from 0."""

    player_id: str


class Withdrew(Value, frozen=True, tag="withdrew"):
    """Before the start this strikes the entrant out, and those after it move up."""

    entrant: int
    by_operator: bool
    by_creator: bool | UnsetType = UNSET


class Returned(Value, frozen=True, tag="returned"):
    """An entrant who was withdrawn is paired again from the next round."""

    entrant: int


class Disqualified(Value, frozen=True, tag="disqualified"):
    """The entrant was banned. It is last, and withdrawn unless the tournament is over."""

    entrant: int


class Reinstated(Value, frozen=True, tag="reinstated"):
    """The entrant's ban was lifted, and it is ranked by its points again."""

    entrant: int


class TournamentStarted(Value, frozen=True, tag="started"):
    """No more entrants are taken."""

    rounds: int


class RoundPaired(Value, frozen=True, tag="round_paired"):
    """A round's tables, with the ids that their matches will have, and who has a bye."""

    round: int
    meetings: tuple[Meeting, ...]
    byes: tuple[int, ...]
    forfeits: tuple[Forfeit, ...] | UnsetType = UNSET


class MatchesArranged(Value, frozen=True, tag="matches_arranged"):
    """The round's matches exist, and nobody who has left is waited for in them."""


class MatchScored(Value, frozen=True, tag="match_scored"):
    """The match is over. Each of its entrants gains a numerator over a denominator.

    Those `absent` let its invitation expire, and are withdrawn. `teams` is by seat.
    """

    meeting: Meeting
    points: tuple[Points, ...]
    absent: tuple[int, ...] | UnsetType = UNSET
    teams: tuple[int, ...] | UnsetType = UNSET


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


class TournamentEnded(Value, frozen=True, tag="ended"):
    """No more rounds are paired. A match that is in play is still scored.

    `forfeits` are those of the rounds that were left.
    """

    status: Literal["finished", "cancelled"]
    forfeits: tuple[Forfeit, ...] | UnsetType = UNSET


TournamentEvent = (
    TournamentCreated
    | Entered
    | Withdrew
    | Returned
    | Disqualified
    | Reinstated
    | TournamentStarted
    | RoundPaired
    | MatchesArranged
    | MatchScored
    | ScoreAnnulled
    | MatchReplaced
    | TournamentEnded
)
