"""What may be seen of a match. Each type is built field by field, so nothing leaks by default."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import astuple

from domain.form_views import MoveForm, forms_in
from domain.forms import Offer, offer_of
from domain.instants import Instant
from domain.match.commands import OptionsSummary
from domain.match.entries import Entry, FullEntry, seen_by
from domain.match.events import Result
from domain.match.state import Match, Seat, Status
from domain.rules import Move, Table, Voice
from domain.transcript.names import names_of
from domain.values import Hex, Language, Value
from domain.words import ViewWords, describe

RoomCode = Annotated[str, Meta(description="A room code: 4 to 8 capital letters.")]

_NOTHING = Offer()


class Outline(Value, frozen=True):
    """What a summary and a view both have."""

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
    created_at: Instant
    started_at: Instant | None
    ended_at: Instant | None
    tag: str | None
    rated: bool
    voided: bool
    signed: bool
    tournament_id: str | None
    round: int | None


class Summary(Outline, frozen=True):
    """A match without its table.

    `code` is shown only while the lobby is open, and only to those seated unless the match is
    `public`. `awaiting` is empty unless it is `playing`. `host` is `null` in an invitation, and
    once no human is left. `invited` has the ids of those yet to answer. A match that the operator
    has `voided` does not count. In a `signed` one, each player needs a key and must sign.
    """

    invited: tuple[str, ...]


class View(Outline, frozen=True):
    """A match as the seat `you` may see it, or as a spectator may when `you` is `null`.

    `legal_moves` is every game move that `you` may make now; each can be sent back unchanged. Where
    they are too many it has one example, and `forms` say how that may vary. In a `window` of so
    many seconds, those awaited may let the time go by at no cost.
    `table` is `null` before the start. The match waits for the seats in `awaiting`, until
    `deadline` if it has a clock, and is over once it has a `result`. `version` and `hash` are
    those of the latest entry, and `commitment` is the SHA-256 of the seed that deals the cards.
    `code` is shown only while the lobby is open, and only to those seated unless it is `public`.
    `words` is `null` unless `lang` was given. The last version of a match that the operator has
    `voided` says so. In a `signed` match, each player needs a key and must sign its commands.
    """

    you: int | None
    legal_moves: Sequence[Move]
    table: Table | None
    words: ViewWords | None
    forms: tuple[MoveForm, ...]
    window: int | None


class Share(Value, frozen=True):
    """The fields of a view that follow its outline. All but `window` differ from seat to seat."""

    you: int | None
    legal_moves: Sequence[Move]
    table: Table | None
    words: ViewWords | None
    forms: tuple[MoveForm, ...]
    window: int | None


class Update(Value, frozen=True):
    """An entry, with the view that it leads to."""

    version: int
    entry: Entry
    view: View


def summary(match: Match, code: str | None = None) -> Summary:
    return Summary(*astuple(outline(match, code)), match.invited)  # type: ignore[call-arg]


def view(
    match: Match, seat: int | None, code: str | None = None, lang: Language | None = None
) -> View:
    """`code` is that of the lobby if it is still open; those who may not see it do not get it."""
    both = *astuple(outline(match, code_for(match, seat, code))), *astuple(share(match, seat, lang))
    return View(*both)


def code_for(match: Match, seat: int | None, code: str | None) -> str | None:
    return code if seat is not None or match.settings.public else None


def share(
    match: Match, seat: int | None, lang: Language | None, known: Offer | None = None
) -> Share:
    """`known` is the seat's offer, if that has been listed already."""
    table = None if match.game_state is None else match.game.view(match.game_state, seat)
    offer, words = known or offer_to(match, seat), None
    if lang:
        voice = Voice(lang, names_of(match.seats, lang), match.options, seat)
        words = describe(match.game, table, offer, voice)
    return Share(
        seat, offer.moves, table, words, forms_in(offer) if offer.forms else (), match.window
    )


def update(
    entry: FullEntry,
    match: Match,
    seat: int | None,
    code: str | None = None,
    lang: Language | None = None,
) -> Update:
    return Update(entry.version, seen_by(entry, seat), view(match, seat, code, lang))


def legal_moves(match: Match, seat: int | None) -> Sequence[Move]:
    return offer_to(match, seat).moves


def offer_to(match: Match, seat: int | None) -> Offer:
    if seat is None or match.status != "playing" or not match.seats[seat].in_play:
        return _NOTHING
    if seat not in match.awaiting and not match.game.out_of_turn:
        return _NOTHING
    return offer_of(match.game.legal_moves(match.game_state, seat))


def outline(match: Match, code: str | None) -> Outline:
    settings = match.settings
    return Outline(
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
        match.created_at,
        match.started_at,
        match.at if match.result else None,
        settings.tag or None,
        settings.rated is True,
        match.voided,
        settings.signed is True,
        settings.tournament_id or None,
        settings.round or None,
    )
