"""The commands that every match takes, whatever its game."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType

from domain.refusals import Rule
from domain.rules import BotLevel, Command
from domain.text import Entropy
from domain.values import Hex, SeatNumber, Value

# A match version freezes the match's own commands, events and limits, as `rules_version` does a
# game's. One set of code serves them all: a rule that version N brings asks whether
# `match.settings.match_version >= N`, and a field that it brings defaults to `msgspec.UNSET`,
# which keeps it out of the entries of earlier versions.
KNOWN_MATCH_VERSIONS = (1, 2, 3, 4)
LATEST_MATCH_VERSION = KNOWN_MATCH_VERSIONS[-1]

LONGEST_TURN_SECONDS = 604_800

TurnSeconds = Annotated[int, Meta(ge=1, le=LONGEST_TURN_SECONDS)]
LobbySeconds = Annotated[int, Meta(ge=1, le=30 * 24 * 60 * 60)]
Tag = Annotated[str, Meta(max_length=64)]
Key = Annotated[
    str,
    Meta(
        pattern=r"^[0-9a-fA-F]{64}(?![\s\S])",
        description="A raw Ed25519 public key, as 64 hexadecimal digits.",
        extra={"es": "una clave pública Ed25519, como 64 dígitos hexadecimales"},
    ),
]
# Each game has its own types for these two, and reads them with those.
Options = Annotated[dict[str, Any], Meta(title="Options")]
OptionsSummary = Annotated[dict[str, Any], Meta(title="OptionsSummary")]


class Player(Value, frozen=True, forbid_unknown_fields=True):
    """Someone who holds a token and sits in seats."""

    id: str
    name: str


# The creator of a match that no player asked for: a seek's, or a tournament's.
SERVER = Player("server", "Tapete")


class Create(Command, frozen=True, kw_only=True, tag="create"):
    """Opens the lobby. A rematch brings the `entropy` of the player who asked.

    With `invite` it is an invitation, whose `creator` takes no seat if `seated` is false. The
    creator of a seek's or a tournament's match has the id `server`. The fields from `invite` on
    may be left out. Match version 1 has none of them, and version 2 none from `key` on.
    """

    match_id: str
    match_version: int = LATEST_MATCH_VERSION
    game: str
    rules_version: int
    commitment: Hex
    options: Options
    turn_seconds: TurnSeconds | None = None
    public: bool = False
    creator: Player
    local_players: Annotated[tuple[str, ...], Meta(min_length=1)] | None = None
    bots: tuple[BotLevel, ...] = ()
    entropy: Entropy | None = None
    invite: Annotated[tuple[str, ...], Meta(min_length=1)] | UnsetType | None = UNSET
    seated: bool | UnsetType = UNSET
    lobby_seconds: LobbySeconds | UnsetType | None = UNSET
    tag: Tag | UnsetType | None = UNSET
    rated: bool | UnsetType = UNSET
    key: Key | UnsetType = UNSET
    signed: bool | UnsetType = UNSET
    tournament_id: str | UnsetType = UNSET
    round: int | UnsetType = UNSET


class Decline(Command, frozen=True, tag="decline"):
    """An invited player says no. `invitee` is its place in the first entry's `invite`."""

    invitee: SeatNumber


class Join(Command, frozen=True, tag="join"):
    """Seats a player in the lobby."""

    player: Player
    entropy: Entropy | None = None
    key: Key | UnsetType = UNSET


class AddBot(Command, frozen=True, tag="add_bot"):
    """The host seats a bot: `easy` plays at random, `hard` plays to win."""

    level: BotLevel = "hard"


class RemoveSeat(Command, frozen=True, tag="remove_seat"):
    """The host empties a seat, as if it had left. Needs `expected_version`.

    With `bar`, that player cannot come back, and the room gets a new code.
    """

    seat: SeatNumber
    bar: bool | UnsetType = UNSET


class Leave(Command, frozen=True, tag="leave"):
    """Gives up a seat in the lobby. Later seats move down. In an invitation, it declines."""


class Start(Command, frozen=True, tag="start"):
    """The host starts the match. With `entropy` or `partner`, it needs `expected_version`.

    In a game with teams, the seat `partner` changes places so as to be in the host's.
    """

    entropy: Entropy | None = None
    partner: SeatNumber | UnsetType = UNSET


class Resign(Command, frozen=True, tag="resign"):
    """Gives up a match in play."""

    cause: (
        Annotated[
            # Not a `Literal`: a generated client would fill that in, and send it.
            str,
            Meta(
                description="Only in a log: `removed`, if the operator took the player out. In a "
                "`signed` match also `withdrawn`, if it left the tournament or erased itself.",
                extra_json_schema={"readOnly": True},
            ),
        ]
        | UnsetType
    ) = UNSET


class Abandon(Command, frozen=True, tag="abandon"):
    """The server ends a match. With no `cause`, its time had run out.

    The operator `voided` the match, or `removed` the player at place `invitee` of its `invite`.
    A `game_error` is a fault in the game's own code, and `cancelled` is for a tournament's sake.
    A match that was not over in a backup is `restored`. With `without_game`, the game's code could
    not be run, and the entry has none of its events.
    """

    cause: Literal["voided", "removed", "game_error", "cancelled", "restored"] | UnsetType = UNSET
    invitee: SeatNumber | UnsetType = UNSET
    without_game: bool | UnsetType = UNSET


HOST_COMMANDS = (AddBot, RemoveSeat, Start)
# What a client may send, besides a game's moves.
SENT_COMMANDS = (*HOST_COMMANDS, Leave, Resign)
RECORDED_COMMANDS = (Create, Join, Decline, *SENT_COMMANDS, Abandon)


class MatchRule(Rule):
    NO_SUCH_SEAT = (
        "no_such_seat",
        "There is no seat with that number.",
        "No hay ningún asiento con ese número.",
    )
    NOT_A_PARTNER = (
        "not_a_partner",
        "That seat cannot be the host's partner in this match.",
        "Ese asiento no puede ser la pareja del anfitrión en esta partida.",
    )
    ALREADY_RESIGNED = (
        "already_resigned",
        "This seat has already resigned.",
        "Este asiento ya se ha rendido.",
    )
    WRONG_GAME = "wrong_game", "That move belongs to another game.", "Esa jugada es de otro juego."
    NOT_A_LEGAL_MOVE = (
        "not_a_legal_move",
        "That move is not among the seat's legal moves.",
        "Esa jugada no está entre las jugadas legales del asiento.",
    )


class LogRule(Rule):
    """No request can break these. They are here so that an audit refuses a forged log."""

    WRONG_ACTOR = "wrong_actor", "That command cannot come from that actor or that seat."
    TIME_WENT_BACK = "time_went_back", "An entry cannot be older than the one before it."
    TOO_EARLY = "too_early", "The server acted before the time was up."
    NOT_THE_DUE_COMMAND = "not_the_due_command", "The rules give the server another command here."
    CANNOT_JOIN = "cannot_join", "The player is already seated, or the match is on one device."
    WRONG_OPENING = "wrong_opening", "The first entry does not fit the game, its options or seed."
