"""A match played again with one thing changed: a shuffle, a draw or a move."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple, TypeVar

from msgspec import structs

from domain.fairness.chance import Chance
from domain.forms import Some
from domain.refusals import IllegalMove
from domain.rules import Move
from tapete._check.playing import Playing, Step

T = TypeVar("T")

_MOST_STEPS_COMPARED = 60


class Twin(NamedTuple):
    """A step that might have been."""

    step: Step
    # What its shuffle gave, if that is what changed.
    shuffled: tuple[Any, ...] = ()
    # Whether chance changed no more than one draw, or the places of two cards.
    is_slight: bool = False


class _Bent(Chance):
    """Gives what `straight` would, except in its `turn`-th shuffle or draw."""

    def __init__(self, straight: Chance, turn: int, random: Random) -> None:
        self._straight, self._turn, self._random = straight, turn, random
        self.calls = 0
        self.shuffled: tuple[Any, ...] = ()
        self.is_slight = True

    def below(self, n: int) -> int:
        drawn = self._straight.below(n)
        return self._random.randrange(n) if self._is_due() else drawn

    def shuffle(self, items: Iterable[T]) -> tuple[T, ...]:
        cards = list(self._straight.shuffle(items))
        if self._is_due():
            # Often only a few, so that the two matches stay alike for longer.
            count = min(len(cards), self._random.choice([2, 2, 5, len(cards)]))
            for here, there in pairwise(self._random.sample(range(len(cards)), count)):
                cards[here], cards[there] = cards[there], cards[here]
            self.shuffled, self.is_slight = tuple(cards), count == 2
        return tuple(cards)

    def _is_due(self) -> bool:
        self.calls += 1
        return self.calls == self._turn


def twins(playing: Playing, steps: list[Step], count: int, random: Random) -> Iterator[Twin]:
    """So many in which chance differs, and as many in which a move does, in turn."""
    drawing = [(step, calls) for step in steps if (calls := _calls(playing, step, random))]
    moved = [step for step in steps if step.action.move]
    for number in range(count):
        if drawing:
            step, calls = random.choice(drawing) if number % 2 else drawing[0]
            bent = _Bent(playing.chance(step.before.number), random.randint(1, calls), random)
            other = playing.take(step.before, step.action, bent)
            yield Twin(other, bent.shuffled, bent.is_slight)
        if moved:
            step = random.choice(moved)
            move = _other_move(playing, step, random)
            yield Twin(playing.take(step.before, replace(step.action, move=move)))


def _other_move(playing: Playing, step: Step, random: Random) -> Move:
    """Of a form, often as many other cards with all else the same, which rivals may not notice."""
    seat, move = step.action.seat, step.action.move
    assert seat is not None
    for form in playing.offer(step.before, seat).forms.values():
        others = {
            name: tuple(random.sample(blank.items, len(getattr(move, name))))
            for name, blank in form.blanks.items()
            if isinstance(blank, Some) and move in form
        }
        if move and others and random.random() < 0.7:
            return structs.replace(move, **others)
    return playing.any_move(step.before, seat, random)


def _calls(playing: Playing, step: Step, random: Random) -> int:
    counting = _Bent(playing.chance(step.before.number), 0, random)
    playing.take(step.before, step.action, counting)
    return counting.calls


def side_by_side(playing: Playing, steps: list[Step], twin: Step) -> Iterator[tuple[Step, Step]]:
    """The twin goes on with the same moves, for as long as they are legal in it."""
    yield steps[0], twin
    for step in steps[1:_MOST_STEPS_COMPARED]:
        if twin.after.awaiting != step.before.awaiting:
            return
        try:
            twin = playing.take(twin.after, step.action)
        except IllegalMove:
            return
        yield step, twin
