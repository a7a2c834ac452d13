"""The facts that every match records, whatever its game. `match_version` freezes them."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from domain.instants import Instant
from domain.match.commands import Options, OptionsSummary
from domain.rules import Event
from domain.values import Hex, Occupant, Value

Bot = Annotated[str, Meta(description="A bot's level, such as `easy` or `hard`.")]


class Result(Value, frozen=True):
    """How a match ended. `winner` is the first of `winners`.

    A finished match with none is a `draw`, or else all its seats have lost.
    `ranks` has a number for each seat: 1 is best, equal numbers tie, and none is skipped. It is
    `null` if the match was abandoned, and `scores` is `null` unless the game keeps them. A view or
    a summary always has all six fields. An entry of match version 1 has only `winner` and
    `reason`, and one of version 2 or 3 lacks `draw`.
    """

    winner: int | None
    reason: Annotated[
        str,
        Meta(
            description="One of the game's own, or `last_standing` or `resignation`. For an "
            "abandoned match: `idle`, `too_long`, `empty`, `declined`, `unanswered`, `voided`, "
            "`cancelled`, `game_error`, `unplayed` or `restored`."
        ),
    ]
    winners: tuple[int, ...] | UnsetType = UNSET
    ranks: tuple[int, ...] | UnsetType | None = UNSET
    scores: tuple[int, ...] | UnsetType | None = UNSET
    draw: bool | UnsetType = UNSET


LobbyDigest = Annotated[
    str, Meta(description="In the entry that closes the lobby: proves it even after an erasure.")
]


class MatchCreated(Event, frozen=True, tag="match_created"):
    """A lobby opened, with no seats yet.

    Sets the view's `id` to `match_id`, its `options` to `options_summary`, its `status` to
    `lobby`, its `created_at` to the entry's `at`, and its `game`, `rules_version`, `commitment`,
    `public`, `turn_seconds`, `tag`, `rated`, `signed`, `tournament_id` and `round`.
    `options` is whole here, with the deck if the game has one. `local` is play on one device.
    An invitation has `fingerprints`, of its creator and of each player invited.
    """

    match_id: str
    match_version: int
    game: str
    rules_version: int
    commitment: Hex
    options: Options
    options_summary: OptionsSummary
    turn_seconds: int | None
    public: bool
    local: bool
    lobby_seconds: int | UnsetType = UNSET
    tag: str | UnsetType | None = UNSET
    rated: bool | UnsetType = UNSET
    fingerprints: tuple[Hex, ...] | UnsetType = UNSET
    signed: bool | UnsetType = UNSET
    tournament_id: str | UnsetType = UNSET
    round: int | UnsetType = UNSET


class SeatTaken(Event, frozen=True, tag="seat_taken"):
    """A player or a bot sat down.

    Adds a seat, in play, to the end of `seats`, and sets `host`. `occupant` names this sitting
    for the whole match, however the seat's number shifts. Without a `key`, the seat's is `null`.
    """

    seat: int
    occupant: Occupant
    name: str
    player_id: str | None
    bot: Bot | None
    host: int | None
    entropy: str | None
    key: Hex | UnsetType = UNSET


class SeatLeft(Event, frozen=True, tag="seat_left"):
    """A seat left the lobby, or was `removed` by the host or the operator, and perhaps `barred`.

    Takes it out of `seats`, moves each later seat down by one, and sets `host`.
    """

    seat: int
    removed: bool
    host: int | None
    barred: bool | UnsetType = UNSET


class InvitationDeclined(Event, frozen=True, tag="invitation_declined"):
    """Somebody will not play: the one in `seat`, or else the one at place `invitee` of `invite`.

    Changes nothing in the view. The match ends in the same entry.
    """

    seat: int | None
    invitee: int | None


class MatchStarted(Event, frozen=True, tag="match_started"):
    """The lobby closed. Sets `status` to `playing`, and `started_at` to the entry's `at`.

    An invitation, or a choice of partner, has an `order`: seat `i` is now the one that was
    `order[i]`. Then `teams` sets each seat's `team`. The game's next event lays the `table`.
    """

    entropy: str | None
    order: tuple[int, ...] | UnsetType | None = UNSET
    teams: tuple[int, ...] | UnsetType | None = UNSET
    lobby_digest: LobbyDigest | UnsetType = UNSET


class SeatsAwaited(Event, frozen=True, tag="seats_awaited"):
    """Ends each entry that leaves the match in play. Sets `awaiting` to `seats`, and `deadline`.

    Sets `window` too, which is `null` if the event has none.
    """

    seats: tuple[int, ...]
    deadline: Instant | None
    window: int | UnsetType = UNSET


class SeatTimedOut(Event, frozen=True, tag="seat_timed_out"):
    """A seat's time ran out, for the `timeouts`-th time in a row. Changes nothing in the view."""

    seat: int
    timeouts: int


class SeatResigned(Event, frozen=True, tag="seat_resigned"):
    """A seat gave up, or ran out of time too often. Sets its `in_play` to false.

    Sets its `left_by` to `timed_out` if the entry has a `seat_timed_out`, and else to `resigned`.
    """

    seat: int


class MatchEnded(Event, frozen=True, tag="match_ended"):
    """The last event. Sets `status` and `result`, and clears `awaiting` and `deadline`.

    Clears `window`, and sets `ended_at` to the entry's `at`.
    """

    status: Literal["finished", "abandoned"]
    result: Result
    lobby_digest: LobbyDigest | UnsetType = UNSET


MATCH_EVENTS = (
    MatchCreated,
    SeatTaken,
    SeatLeft,
    InvitationDeclined,
    MatchStarted,
    SeatsAwaited,
    SeatTimedOut,
    SeatResigned,
    MatchEnded,
)
