"""What a game gives the match. The `tapete` package publishes these names for good."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, Generic, Literal, TypeVar

from domain.fairness.chance import Chance
from domain.forms import Form, offer_of
from domain.layout import Zone
from domain.refusals import Rule
from domain.values import Language, Text, Value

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


class NoCatalog(Value, frozen=True):
    """The catalogue of a game that publishes none."""


class Unrivalled(tuple[int, ...]):
    """The winner of a solitaire by its score, which before match version 4 was a draw."""


class Outcome(Value, frozen=True):
    """How a game ended by its own rules. With no `winners` it is a draw, unless all have `lost`.

    `scores` and `ranks` have a number for each seat. Without `ranks`, the winners come first and
    the others share second place. Either way, the match ranks those who left it last.
    """

    winners: tuple[int, ...]
    reason: str
    scores: tuple[int, ...] | None = None
    ranks: tuple[int, ...] | None = None
    lost: bool = False

    @classmethod
    def all_lose(cls, reason: str, scores: Iterable[int] | None = None) -> "Outcome":
        return cls((), reason, None if scores is None else tuple(scores), lost=True)

    @classmethod
    def by_scores(
        cls, scores: Iterable[int], reason: str = "points", *, lowest_wins: bool = False
    ) -> "Outcome":
        """Ranks the seats by their scores. The best share the win, and if all tie it is a draw."""
        scores = tuple(scores)
        if len(scores) == 1:
            return cls(Unrivalled((0,)), reason, scores, (1,))
        places = sorted(set(scores), reverse=not lowest_wins)
        ranks = tuple(places.index(score) + 1 for score in scores)
        best = tuple(seat for seat, rank in enumerate(ranks) if rank == 1)
        return cls(best if len(places) > 1 else (), reason, scores, ranks)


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
    # Each has its example in `legal_moves`.
    forms: Sequence[Form[MoveT]] = ()


class Voice(Value, Generic[OptionsT], frozen=True):
    """What it takes to put something into words. `you` is the seat whose view is described."""

    language: Language
    names: tuple[str, ...]
    options: OptionsT
    you: int | None = None


def any_legal_move(sight: Sight[Any, Any, MoveT], random: Random) -> MoveT | None:
    if not sight.awaited:
        return None
    move = random.choice(sight.legal_moves)
    return next((form.draw(random.randrange) for form in sight.forms if form.example == move), move)


@dataclass(frozen=True)
class MoveByChance:
    legal_moves: Callable[[Any, int], Sequence[Any]] = lambda state, seat: ()

    def __call__(self, state: Any, seat: int, chance: Chance) -> Any:
        return offer_of(self.legal_moves(state, seat)).draw(chance.below)


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[OptionsT, StateT, MoveT, EventT, TableT]):
    """One version of one game's rules. A changed rule is a new `Game` beside the old one."""

    id: str
    name: str
    # How to play, in a few sentences.
    description: Text | None = None
    rules_version: int = 1
    # Each number of seats that can play.
    seats: Sequence[int]
    # Each seat's team, for this many seats, or `None` if each plays for itself.
    teams: Callable[[int], Sequence[int] | None] = lambda seats: None
    catalog: Value = field(default_factory=NoCatalog)

    options_type: type[OptionsT] = NoOptions  # type: ignore[assignment]
    options_summary_type: type[Value] = NoOptions
    table_type: type[TableT]
    move_types: tuple[type[MoveT], ...]
    # The moves that a seat may try while the match waits for another.
    out_of_turn: tuple[type[MoveT], ...] = ()
    event_types: tuple[type[EventT], ...]
    rules: type[Rule] = Rule

    # Checks what the type cannot, and fills in the defaults: the result is recorded whole.
    settle_options: Callable[[OptionsT], OptionsT] = lambda options: options
    # Refuses options for a new match. No audit asks it, so it may grow stricter.
    admit_options: Callable[[OptionsT], None] = lambda options: None
    summarize_options: Callable[[OptionsT], Value] = lambda options: NoOptions()

    # The state before the first event, for this many seats.
    empty: Callable[[OptionsT, int], StateT]
    evolve: Callable[[StateT, EventT], StateT]

    set_up: Callable[[Draft[StateT, EventT]], None]
    # Raises `IllegalMove`. The match has already checked whose turn it is.
    decide: Callable[[Draft[StateT, EventT], int, MoveT], None]
    # Takes a seat out, so that the others play on. Without it, a resignation ends the match.
    resign: Callable[[Draft[StateT, EventT], int], None] | None = None
    # Called last in the entry that ends the match, however it ends.
    stop: Callable[[Draft[StateT, EventT]], None] = lambda draft: None

    awaiting: Callable[[StateT], tuple[int, ...]]
    outcome: Callable[[StateT], Outcome | None]
    # The seconds after which the present wait lapses into `timeout_move`, at no cost to anyone.
    window: Callable[[StateT], int | None] | None = None
    legal_moves: Callable[[StateT, int], Sequence[MoveT | Form[MoveT]]]
    # The server's move for a seat that ran out of time. Everyone knows this function, so it must
    # choose among hidden cards by chance: "the lowest" would tell rivals about the others.
    timeout_move: Callable[[StateT, int, Chance], MoveT | Form[MoveT]] = MoveByChance()
    view: Callable[[StateT, int | None], TableT]

    # A bot is asked whenever it has a legal move, and may answer `None` unless it is awaited.
    bots: Mapping[BotLevel, Callable[[Sight[OptionsT, TableT, MoveT], Random], MoveT | None]] = (
        field(default_factory=dict)
    )

    # Without these, `domain.words` spells out the fields.
    describe_table: Callable[[TableT, Voice[OptionsT]], Iterable[Text]] | None = None
    describe_move: Callable[[MoveT, TableT, Voice[OptionsT]], Text] | None = None
    # What a form does, from its example, and one of the items that a form's field offers.
    describe_form: Callable[[MoveT, TableT, Voice[OptionsT]], Text] | None = None
    describe_item: Callable[[str, Any, Voice[OptionsT]], Text] | None = None
    # A sentence for an event, masked or not, or `None` for one that needs no telling.
    narrate: Callable[[EventT, Voice[OptionsT]], Text | None] | None = None
    # The last sentence of the story, by the outcome's reason. `{winners}` stands for their names.
    endings: Mapping[str, Text] = field(default_factory=dict)

    # Without it, a client has only the table's lines to show.
    layout: Callable[[TableT, Voice[OptionsT]], Iterable[Zone] | None] | None = None
    # The folder with the pictures that its pieces name, besides those of Tapete's decks.
    pictures: Path | None = None

    def __post_init__(self) -> None:
        easy = self.bots.get("easy", any_legal_move)
        object.__setattr__(self, "bots", {"easy": easy, "hard": easy, **self.bots})
        if isinstance(self.seats, int):
            raise TypeError(f"`seats` lists each number that can play: write seats=({self.seats},)")
        object.__setattr__(self, "seats", tuple(sorted(self.seats)))
        if isinstance(self.timeout_move, MoveByChance):
            object.__setattr__(self, "timeout_move", MoveByChance(self.legal_moves))

    def move_on_timeout(self, state: StateT, seat: int, chance: Chance) -> MoveT:
        move = self.timeout_move(state, seat, chance)
        return move.draw(chance.below) if isinstance(move, Form) else move

    @property
    def min_seats(self) -> int:
        return self.seats[0]

    @property
    def max_seats(self) -> int:
        return self.seats[-1]

    @property
    def public_types(self) -> tuple[type, ...]:
        options = (self.options_type, self.options_summary_type)
        return (*self.move_types, *self.event_types, self.table_type, type(self.catalog), *options)


AnyGame = Game[Any, Any, Any, Any, Any]
