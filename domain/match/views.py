"""What may be seen of a match. Each type is built field by field, so nothing leaks by default."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta

from domain.instants import Instant
from domain.match.commands import OptionsSummary
from domain.match.entries import Entry, FullEntry, seen_by
from domain.match.events import Result
from domain.match.state import Match, Seat, Status
from domain.rules import Move, Table
from domain.values import Hex, Value

RoomCode = Annotated[str, Meta(description="A room code: 4 to 8 capital letters.")]


class Summary(Value, frozen=True):
    """A match without its table.

    `code` is shown only while the lobby is open, and only to those seated unless the match is
    `public`. `awaiting` is empty unless it is `playing`. `host` is `null` once no human is left.
    """

    id: str
    game: str
    rules_version: int
    options: OptionsSummary
    public: bool
    code: RoomCode | None
    status: Status
    version: int
    hash: Hex
    commitment: Hex
    host: int | None
    turn_seconds: int | None
    deadline: Instant | None
    seats: tuple[Seat, ...]
    awaiting: tuple[int, ...]
    result: Result | None


class View(Summary, frozen=True):
    """A match as the seat `you` may see it, or as a spectator may when `you` is `null`.

    `legal_moves` is every game move that `you` may make now; each can be sent back unchanged.
    `table` is `null` before the start. The match waits for the seats in `awaiting`, until
    `deadline` if it has a clock, and is over once it has a `result`. `version` and `hash` are
    those of the latest entry, and `commitment` is the SHA-256 of the seed that deals the cards.
    `code` is shown only while the lobby is open, and only to those seated unless it is `public`.
    """

    you: int | None
    legal_moves: Sequence[Move]
    table: Table | None


class Update(Value, frozen=True):
    """An entry, with the view that it leads to."""

    version: int
    entry: Entry
    view: View


def summary(match: Match, code: str | None = None) -> Summary:
    return Summary(*_summary_fields(match, code))


def view(match: Match, seat: int | None, code: str | None = None) -> View:
    """`code` is that of the lobby if it is still open; those who may not see it do not get it."""
    shown_code = code if seat is not None or match.settings.public else None
    table = None if match.game_state is None else match.game.view(match.game_state, seat)
    return View(*_summary_fields(match, shown_code), seat, legal_moves(match, seat), table)  # type: ignore[call-arg]


def update(entry: FullEntry, match: Match, seat: int | None, code: str | None = None) -> Update:
    return Update(entry.version, seen_by(entry, seat), view(match, seat, code))


def legal_moves(match: Match, seat: int | None) -> Sequence[Move]:
    if seat is None or match.status != "playing" or not match.seats[seat].in_play:
        return ()
    if seat not in match.awaiting and not match.game.out_of_turn:
        return ()
    return match.game.legal_moves(match.game_state, seat)


def _summary_fields(match: Match, code: str | None) -> tuple[Any, ...]:
    settings = match.settings
    return (
        settings.match_id,
        settings.game,
        settings.rules_version,
        settings.options_summary,
        settings.public,
        code,
        match.status,
        match.version,
        match.hash,
        settings.commitment,
        match.host,
        settings.turn_seconds,
        match.deadline,
        match.seats,
        match.awaiting,
        match.result,
    )
