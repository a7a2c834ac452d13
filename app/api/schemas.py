"""The bodies, queries and answers that belong to the API rather than to a match."""

from functools import cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from app.audits.signing import SigningKey
from domain.match.commands import SENT_COMMANDS, Options, TurnSeconds
from domain.match.entries import Entry, one_of
from domain.match.state import Status
from domain.match.views import RoomCode, Summary
from domain.rules import Command
from domain.shelf import Shelf
from domain.text import Entropy, Name
from domain.values import Language, SeatNumber, Value, Version

PastVersion = Annotated[int, Meta(ge=1, le=2**31 - 1)]
Wait = Annotated[float, Meta(ge=0, le=60)]
Catalog = Annotated[Any, Meta(title="Catalog")]


def _about(description: str) -> Meta:
    return Meta(description=description)


AsSeat = Annotated[
    SeatNumber | None,
    _about("One of your seats. Needed only to see a hand when you hold several."),
]
Next = Annotated[str | None, _about("The `cursor` of the next page, or `null` on the last.")]


class Input(Value, frozen=True, forbid_unknown_fields=True):
    """A request's body."""


class NewPlayer(Input, frozen=True):
    """The name that others see at the table. It need not be unique."""

    name: Name


class NewMatch(Input, frozen=True):
    """A lobby to open. Its creator takes seat 0 and is the host."""

    game: Annotated[str, _about("A game's `id`, such as `plaga` or `cazador`.")]
    options: Options = msgspec.field(default_factory=dict)
    turn_seconds: Annotated[
        TurnSeconds | None,
        _about("Seconds for each move, after which the server makes one. `null` is no clock."),
    ] = None
    public: Annotated[bool, _about("Lists the match, with its room code, for anyone.")] = False
    local_players: Annotated[
        Annotated[tuple[Name, ...], Meta(min_length=1)] | None,
        _about("Play on one device: you hold a seat for each name, and there is no room code."),
    ] = None


class JoinRequest(Input, frozen=True):
    """Your share of the deal's randomness, if you wish to give one. It is public."""

    entropy: Entropy | None = None


class CommandRequest(Input, frozen=True):
    """A command, and the conditions under which it holds."""

    command: Command
    seat: Annotated[
        SeatNumber | None,
        _about("The seat that acts. With several, required for all but the host's commands."),
    ] = None
    expected_version: Annotated[
        Version | None, _about("At any other version, the command is refused.")
    ] = None


class TicketRequest(Input, frozen=True):
    """Whose view the ticket shows."""

    seat: AsSeat = None


@cache
def fitted_to(shelf: Shelf, body: type) -> type:
    """The type to decode `body` with. Which commands there are depends on the games."""
    if body is not CommandRequest:
        return body
    moves = (move for game in shelf for move in game.move_types)
    fields = [("command", one_of(*SENT_COMMANDS, *moves))]
    return msgspec.defstruct("CommandRequest", fields, bases=(CommandRequest,))


class MatchesQuery(Value, frozen=True):
    status: Annotated[Status | None, _about("Only matches with this status.")] = None
    game: Annotated[str | None, _about("Only matches of this game.")] = None
    limit: Annotated[int, Meta(ge=1, le=200, description="The most items in a page.")] = 50
    cursor: Annotated[str | None, _about("The `next` of the page before.")] = None


class MyMatchesQuery(MatchesQuery, frozen=True):
    my_turn: Annotated[bool, _about("If true, only matches that wait for you.")] = False


class ViewQuery(Value, frozen=True):
    seat: AsSeat = None
    version: Annotated[PastVersion | None, _about("The view as it was at this version.")] = None
    after: Annotated[Version | None, _about("With `wait`: the version that you have.")] = None
    wait: Annotated[Wait, _about("Seconds to hold the request for a version past `after`.")] = 0


class LogQuery(Value, frozen=True):
    seat: AsSeat = None
    after: Annotated[Version, _about("Only the entries after this version.")] = 0
    limit: Annotated[int, Meta(ge=1, le=1000, description="The most entries to give.")] = 200
    wait: Annotated[Wait, _about("Seconds to hold the request for an entry past `after`.")] = 0


class StreamQuery(Value, frozen=True):
    seat: AsSeat = None
    after: Annotated[
        Version | None, _about("Send every later version. `Last-Event-ID` goes before this.")
    ] = None
    ticket: Annotated[str | None, _about("Stands in for the token.")] = None


class TranscriptQuery(Value, frozen=True):
    seat: AsSeat = None
    lang: Annotated[Language, _about("Spanish or English.")] = "en"
    after: Annotated[Version, _about("Only the entries after this version.")] = 0


class ReceiptQuery(Value, frozen=True):
    version: Annotated[PastVersion | None, _about("The entry; by default the latest.")] = None


class RegisteredPlayer(Value, frozen=True):
    """A new player. Keep the `token`: it is shown only this once."""

    id: str
    name: str
    token: str


class NewToken(Value, frozen=True):
    """A token that replaces all the player's others once it is used."""

    token: str


class NewTicket(Value, frozen=True):
    """For `?ticket=` on this match's stream. It lasts as long as the token that asked for it."""

    ticket: str


class GameInfo(Value, frozen=True):
    """A game. `catalog` is what a client needs to draw its cards."""

    id: str
    name: str
    min_seats: int
    max_seats: int
    rules_version: int
    catalog: Catalog


class GameList(Value, frozen=True):
    """Every game that this server plays."""

    items: list[GameInfo]


class Room(Value, frozen=True):
    """An open lobby, with the `names` of those seated."""

    code: RoomCode
    game: str
    names: list[str]
    max_seats: int


class MySummary(Summary, frozen=True):
    """A match without its table, with the seats that you hold in it."""

    my_seats: list[int]


class MatchPage(Value, frozen=True):
    """Public matches, the newest first."""

    items: list[Summary]
    next: Next


class MyMatchPage(Value, frozen=True):
    """Your matches, the latest change first."""

    items: list[MySummary]
    next: Next


class Log(Value, frozen=True):
    """Entries in order. There are more when the last is below `latest_version`."""

    entries: list[Entry]
    latest_version: int


class KeyList(Value, frozen=True):
    """Every key that this server has signed with."""

    items: list[SigningKey]


class Health(Value, frozen=True):
    """The node is well."""

    status: str = "ok"
