"""The facts that every match records, whatever its game. `match_version` freezes them."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.instants import Instant
from domain.match.commands import Options, OptionsSummary
from domain.rules import Event
from domain.values import Hex, Value

Bot = Annotated[str, Meta(description="A bot's level, such as `easy` or `hard`.")]


class Result(Value, frozen=True):
    """How a match ended. An abandoned match has no `winner`."""

    winner: int | None
    reason: Annotated[
        str,
        Meta(
            description="Such as `harvest`, `knockout`, `last_standing`, `idle`, `too_long` "
            "or `empty`."
        ),
    ]


class MatchCreated(Event, frozen=True, tag="match_created"):
    """A lobby opened, with no seats yet.

    Sets the view's `id` to `match_id`, its `options` to `options_summary`, its `status` to
    `lobby`, and its `game`, `rules_version`, `commitment`, `public` and `turn_seconds`.
    `options` is whole here, with the deck if the game has one. `local` is play on one device.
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


class SeatTaken(Event, frozen=True, tag="seat_taken"):
    """A player or a bot sat down.

    Adds a seat, in play, to the end of `seats`, and sets `host`. `occupant` names this sitting
    for the whole match, however the seat's number shifts.
    """

    seat: int
    occupant: int
    name: str
    player_id: str | None
    bot: Bot | None
    host: int | None
    entropy: str | None


class SeatLeft(Event, frozen=True, tag="seat_left"):
    """A seat left the lobby, or was `removed` by the host.

    Takes it out of `seats`, moves each later seat down by one, and sets `host`.
    """

    seat: int
    removed: bool
    host: int | None


class MatchStarted(Event, frozen=True, tag="match_started"):
    """The lobby closed. Sets `status` to `playing`; the game's next event lays the `table`."""

    entropy: str | None


class SeatsAwaited(Event, frozen=True, tag="seats_awaited"):
    """Ends each entry that leaves the match in play. Sets `awaiting` to `seats`, and `deadline`."""

    seats: tuple[int, ...]
    deadline: Instant | None


class SeatTimedOut(Event, frozen=True, tag="seat_timed_out"):
    """A seat's time ran out, for the `timeouts`-th time in a row. Changes nothing in the view."""

    seat: int
    timeouts: int


class SeatResigned(Event, frozen=True, tag="seat_resigned"):
    """A seat gave up, or ran out of time too often. Sets its `in_play` to false."""

    seat: int


class MatchEnded(Event, frozen=True, tag="match_ended"):
    """The last event. Sets `status` and `result`, and clears `awaiting` and `deadline`."""

    status: Literal["finished", "abandoned"]
    result: Result


MATCH_EVENTS = (
    MatchCreated,
    SeatTaken,
    SeatLeft,
    MatchStarted,
    SeatsAwaited,
    SeatTimedOut,
    SeatResigned,
    MatchEnded,
)
