"""Plays a game's functions as a match would, but with chance that can be bent, and no log."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from msgspec.structs import replace

from domain.fairness.chance import Chance
from domain.forms import Offer, Typed, offer_of
from domain.match.faults import checked_window
from domain.refusals import IllegalMove, Rule
from domain.rules import AnyGame, Draft, Event, Move, Sight
from tapete._check.values import as_received, atoms, shown

TYPED = ("sol", "Luna", "ñandú", "two words", "<b>&{0}%s'\"</b>")


class CheckFailed(AssertionError):
    """What is wrong with a game, in its author's terms."""


@dataclass(frozen=True)
class Position:
    state: Any
    in_play: tuple[int, ...]
    number: int = 0
    awaiting: tuple[int, ...] = ()
    over: bool = False
    window: int | None = None

    @property
    def wait(self) -> tuple[list[int], int | None]:
        """What every view says of it."""
        return sorted(self.awaiting), self.window


@dataclass(frozen=True)
class Action:
    """With no `seat` it is the set-up, and with a seat but no `move`, a resignation."""

    seat: int | None = None
    move: Move | None = None
    timed_out: bool = False

    @property
    def function(self) -> str:
        return "`set_up`" if self.seat is None else "`decide`" if self.move else "`resign`"


@dataclass(frozen=True)
class Step:
    before: Position
    action: Action
    events: list[Event]
    after: Position


@dataclass(frozen=True)
class Playing:
    game: AnyGame
    options: Any
    seats: int
    seed: int

    @property
    def viewers(self) -> tuple[int | None, ...]:
        return (None, *range(self.seats))

    @property
    def sides(self) -> Sequence[int]:
        """Each seat's team, or else the seat itself."""
        return self.game.teams(self.seats) or range(self.seats)

    def chance(self, number: int) -> Chance:
        return Chance(self.seed.to_bytes(32), (), number)

    def at_random(self, random: Random, restless: bool) -> Iterator[Step]:
        empty = Position(self.game.empty(self.options, self.seats), tuple(range(self.seats)))
        yield (step := self.take(empty, Action()))
        while not step.after.over:
            action = self._some_action(step.after, random, restless)
            try:
                step = self.take(step.after, action)
            except IllegalMove as refusal:
                source = "`timeout_move` gives" if action.timed_out else "`legal_moves` lists"
                raise refused(source, action, refusal.rule) from None
            yield step

    def take(self, before: Position, action: Action, chance: Chance | None = None) -> Step:
        game, in_play, over = self.game, before.in_play, False
        chance = chance or self.chance(before.number)
        draft = Draft(before.state, self._evolve, chance, timed_out=action.timed_out)
        if action.seat is None:
            game.set_up(draft)
        elif action.move:
            game.decide(draft, action.seat, action.move)
        else:
            in_play = tuple(seat for seat in in_play if seat != action.seat)
            sides = self.sides
            # With no rival, a side plays on while it has a seat.
            sides_needed = min(len(set(sides)), 2)
            over = not game.resign or len({sides[seat] for seat in in_play}) < sides_needed
            if game.resign:
                game.resign(draft, action.seat)
        if over := over or game.outcome(draft.state) is not None:
            game.stop(draft)
        awaiting = () if over else game.awaiting(draft.state)
        if isinstance(awaiting, int):
            raise CheckFailed(f"`awaiting` gives {awaiting}: give a tuple, as in `(state.turn,)`")
        window = None if over or not game.window else checked_window(game.window(draft.state))
        after = Position(draft.state, in_play, before.number + 1, tuple(awaiting), over, window)
        return Step(before, action, draft.events, after)

    def _evolve(self, state: Any, event: Event) -> Any:
        if (evolved := self.game.evolve(state, event)) is None and state is not None:
            raise CheckFailed(f"`evolve` returns None for {type(event).__name__}: return the state")
        return evolved

    def refusal(self, position: Position, action: Action) -> Rule | None:
        try:
            self.take(position, action)
        except IllegalMove as refusal:
            return refusal.rule
        return None

    def may_try(self, position: Position, seat: int, move: Move) -> bool:
        """Whether the match would let this move reach the game."""
        any_time = seat in position.in_play and isinstance(move, self.game.out_of_turn)
        return not position.over and (seat in position.awaiting or any_time)

    def offer(self, position: Position, seat: int | None) -> Offer:
        if seat is None or position.over or seat not in position.in_play:
            return Offer([])
        asked = seat in position.awaiting or self.game.out_of_turn
        return offer_of(list(self.game.legal_moves(position.state, seat)) if asked else [])

    def legal(self, position: Position, seat: int | None) -> Sequence[Move]:
        return self.offer(position, seat).moves

    def any_move(self, position: Position, seat: int, random: Random) -> Move:
        """What is typed may be a word that the state holds, or no guess would ever be right."""
        offer = self.offer(position, seat)
        place = random.randrange(len(offer.moves))
        if not (form := offer.forms.get(place)):
            return offer.moves[place]  # type: ignore[no-any-return]
        move: Move = form.draw(random.randrange)
        for name, blank in form.blanks.items():
            if isinstance(blank, Typed):
                known = [each for each in atoms(position.state) if each in blank]
                text = random.choice(random.choice([known or TYPED, TYPED]))[: blank.longest]
                typed = as_received(replace(move, **{name: text}))
                if typed and not self.refusal(position, Action(seat, typed)):
                    move = typed
        return move

    def sight(self, position: Position, seat: int) -> Sight[Any, Any, Any]:
        in_play = tuple(each in position.in_play for each in range(self.seats))
        offer, table = self.offer(position, seat), self.game.view(position.state, seat)
        awaited, forms = seat in position.awaiting, tuple(offer.forms.values())
        return Sight(seat, awaited, in_play, offer.moves, table, self.options, forms)

    def _some_action(self, position: Position, random: Random, restless: bool) -> Action:
        luck = random.random() if restless else 1
        if luck < 0.05:
            return Action(random.choice(position.in_play))
        if luck < 0.3:
            seat = random.choice(position.awaiting)
            move = self.game.move_on_timeout(position.state, seat, self.chance(-position.number))
            return Action(seat, move, timed_out=True)
        seat = random.choice([each for each in position.in_play if self.legal(position, each)])
        # Bots move a match along, and blind choice makes the moves that no bot would.
        sight, bot = self.sight(position, seat), random.choice([None, *self.game.bots.values()])
        chosen = bot and bot(sight, random)
        if chosen and self.offer(position, seat).promises(chosen):
            return Action(seat, chosen)
        return Action(seat, self.any_move(position, seat, random))


def refused(source: str, action: Action, rule: Rule) -> CheckFailed:
    move = shown(action.move)
    return CheckFailed(
        f"{source} {move} for seat {action.seat}, but `decide` refuses it as `{rule}`"
    )
