"""What a game gives the match. `docs/adding-a-game.md` builds one from start to end."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, Literal, TypeVar

from domain.fairness.chance import Chance
from domain.refusals import Rule
from domain.values import Language, Value

BotLevel = Literal["easy", "hard"]


class Command(Value, frozen=True, tag_field="type", forbid_unknown_fields=True):
    """Something asked of a match. Its tag is stored, so each subclass spells one out."""


class Move(Command, frozen=True):
    """A game's command."""


class Event(Value, frozen=True, tag_field="type"):
    """A fact. Its tag is stored, so each subclass spells one out."""


class Table(Value, frozen=True, tag_field="game"):
    """What one seat, or a spectator, may see of a game."""


class NoOptions(Value, frozen=True, forbid_unknown_fields=True):
    """The options of a game that has none."""


class Win(Value, frozen=True):
    seat: int
    reason: str


OptionsT = TypeVar("OptionsT", bound=Value)
StateT = TypeVar("StateT")
MoveT = TypeVar("MoveT", bound=Move)
EventT = TypeVar("EventT", bound=Event)
TableT = TypeVar("TableT", bound=Table)


class Draft(Generic[StateT, EventT]):
    """An entry being decided: its events so far, and the state that they lead to.

    States are immutable, so a draft that is refused, or never stored, leaves no trace.
    """

    __slots__ = ("_evolve", "chance", "events", "state", "timed_out")

    def __init__(
        self,
        state: StateT,
        evolve: Callable[[StateT, EventT], StateT],
        chance: Chance,
        *,
        timed_out: bool = False,
    ) -> None:
        self.state = state
        self.events: list[EventT] = []
        self.chance = chance
        self.timed_out = timed_out
        self._evolve = evolve

    def emit(self, event: EventT) -> None:
        self.state = self._evolve(self.state, event)
        self.events.append(event)


class Sight(Value, Generic[OptionsT, TableT, MoveT], frozen=True):
    """All that a bot is given: its seat's view, and the options that the first entry publishes."""

    you: int
    awaited: bool
    in_play: tuple[bool, ...]
    legal_moves: Sequence[MoveT]
    table: TableT
    options: OptionsT


class Voice(Value, Generic[OptionsT], frozen=True):
    """What a narrator needs besides the event."""

    language: Language
    names: tuple[str, ...]
    options: OptionsT


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[OptionsT, StateT, MoveT, EventT, TableT]):
    """One version of one game's rules. A changed rule is a new `Game` beside the old one."""

    id: str
    name: str
    rules_version: int
    min_seats: int
    max_seats: int
    catalog: Value

    options_type: type[OptionsT]
    options_summary_type: type[Value] = NoOptions
    table_type: type[TableT]
    move_types: tuple[type[MoveT], ...]
    # The moves that a seat may try while the match waits for another.
    out_of_turn: tuple[type[MoveT], ...] = ()
    event_types: tuple[type[EventT], ...]
    rules: type[Rule]

    # Checks what the type cannot, and fills in the defaults: the result is recorded whole.
    settle_options: Callable[[OptionsT], OptionsT] = lambda options: options
    summarize_options: Callable[[OptionsT], Value] = lambda options: NoOptions()

    # The state before the first event, for this many seats.
    empty: Callable[[OptionsT, int], StateT]
    evolve: Callable[[StateT, EventT], StateT]

    set_up: Callable[[Draft[StateT, EventT]], None]
    # Raises `IllegalMove`. The match has already checked whose turn it is.
    decide: Callable[[Draft[StateT, EventT], int, MoveT], None]
    # If one seat is left afterwards, the match ends as `last_standing`.
    resign: Callable[[Draft[StateT, EventT], int], None] = lambda draft, seat: None
    # Called last in the entry that ends the match, however it ends.
    stop: Callable[[Draft[StateT, EventT]], None] = lambda draft: None

    awaiting: Callable[[StateT], tuple[int, ...]]
    win: Callable[[StateT], Win | None]
    legal_moves: Callable[[StateT, int], Sequence[MoveT]]
    # The server's move for a seat that ran out of time. Everyone knows this function, so it must
    # choose among hidden cards by chance: "the lowest" would tell rivals about the others.
    timeout_move: Callable[[StateT, int, Chance], MoveT]
    view: Callable[[StateT, int | None], TableT]

    # A bot is asked whenever it has a legal move, and may answer `None` unless it is awaited.
    bots: Mapping[BotLevel, Callable[[Sight[OptionsT, TableT, MoveT], Random], MoveT | None]]
    # A sentence for an event, masked or not, or `None` for one that needs no telling.
    narrate: Callable[[EventT, Voice[OptionsT]], str | None]


AnyGame = Game[Any, Any, Any, Any, Any]
