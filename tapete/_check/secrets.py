"""Finds leaks by playing a match again with one thing changed: a shuffle, a draw or a move.

For as long as a seat is sent the same events in both, it must see the same table, and get the same
moves and refusals. And an event must not tell it what the tables keep from it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import Any, TypeVar

from domain.fairness.chance import Chance
from domain.masking import mask
from domain.refusals import IllegalMove
from domain.rules import Event, Move
from tapete._check.moves import made_up
from tapete._check.playing import (
    Action,
    CheckFailed,
    Playing,
    Position,
    Step,
    differing_field,
    shown,
)

T = TypeVar("T")

_TWINS_OF_EACH_KIND = 8
_MOST_STEPS_COMPARED = 60
_MOST_TIMEOUTS_TRIED = 2000


class _Bent(Chance):
    """Gives what `straight` would, except in its `turn`-th shuffle or draw."""

    def __init__(self, straight: Chance, turn: int, random: Random) -> None:
        self._straight, self._turn, self._random = straight, turn, random
        self.calls = 0
        self.shuffled: tuple[Any, ...] = ()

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
            self.shuffled = tuple(cards)
        return tuple(cards)

    def _is_due(self) -> bool:
        self.calls += 1
        return self.calls == self._turn


def check_secrets(playing: Playing, steps: list[Step], seen: list[Move], random: Random) -> None:
    for twin, shuffled in _twins(playing, steps, random):
        original = steps[twin.before.number]
        # A seat knows which move it made, whatever it is sent.
        mover = [] if twin.action == original.action else [twin.action.seat]
        alike = [viewer for viewer in playing.viewers if viewer not in mover]
        face_down = bool(mover) and _is_face_down(original)
        for step, other in _side_by_side(playing, steps[twin.before.number :], twin):
            told = [v for v in alike if _sent(step, v) != _sent(other, v)]
            changed = shuffled if other is twin else ()
            _check_events(playing, step, other, alike, told, changed, face_down)
            alike = [viewer for viewer in alike if viewer not in told]
            # At the end, a table may lay every card open.
            if not alike or step.after.over or other.after.over:
                break
            for viewer in alike:
                _check_table(playing, step.after, other.after, viewer)
            if (seat := random.choice(alike)) is not None:
                _check_refusals(playing, step.after, other.after, seat, seen, random)
            if None in alike:
                _check_timeouts(playing, step.after, other.after)


def _twins(
    playing: Playing, steps: list[Step], random: Random
) -> Iterator[tuple[Step, tuple[Any, ...]]]:
    """Steps that might have been, each with the shuffle that it changed, if it changed one."""
    drawing = [(step, calls) for step in steps if (calls := _calls(playing, step, random))]
    moved = [step for step in steps if step.action.move]
    for number in range(_TWINS_OF_EACH_KIND):
        if drawing:
            step, calls = random.choice(drawing) if number % 2 else drawing[0]
            bent = _Bent(playing.chance(step.before.number), random.randint(1, calls), random)
            yield playing.take(step.before, step.action, bent), bent.shuffled
        if moved:
            step = random.choice(moved)
            move = random.choice(playing.legal(step.before, step.action.seat))
            yield playing.take(step.before, replace(step.action, move=move)), ()


def _calls(playing: Playing, step: Step, random: Random) -> int:
    counting = _Bent(playing.chance(step.before.number), 0, random)
    playing.take(step.before, step.action, counting)
    return counting.calls


def _side_by_side(playing: Playing, steps: list[Step], twin: Step) -> Iterator[tuple[Step, Step]]:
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


def _sent(step: Step, viewer: int | None) -> list[Event]:
    return [mask(event, viewer) for event in step.events]


def _check_table(playing: Playing, one: Position, other: Position, viewer: int | None) -> None:
    table, other_table = (playing.game.view(each.state, viewer) for each in (one, other))
    if field := differing_field(table, other_table):
        raise CheckFailed(
            f"`view` leaks: {_who(viewer)} sees {shown(getattr(table, field))} in `{field}`, which "
            "no event has shown it. Hide that, or else tell it in an event"
        )
    if playing.legal(one, viewer) != playing.legal(other, viewer):
        raise CheckFailed(f"`legal_moves` leaks: {_who(viewer)}'s depend on what it cannot see")


def _check_events(
    playing: Playing,
    step: Step,
    twin: Step,
    alike: list[int | None],
    told: list[int | None],
    shuffled: tuple[Any, ...],
    face_down: bool,
) -> None:
    """An event may tell what no table keeps, such as a roll. It may not tell a hand or a deck."""
    if not told or step.after.over or twin.after.over:
        return
    view = playing.game.view
    shows = [v for v in alike if view(step.after.state, v) != view(twin.after.state, v)]
    if step.action == twin.action:
        # Only a seat that had noticed nothing so far can have been dealt the difference now,
        # or have been passed a card that was chosen face down.
        private = bool(shows) and (face_down or len(alike) == len(playing.viewers))
        secret = private or (bool(shuffled) and step.action.seat is None)
    else:
        secret = _is_face_down(step)
    for viewer in (each for each in told if each not in shows):
        for event, other in zip(_sent(step, viewer), _sent(twin, viewer), strict=False):
            field = differing_field(event, other)
            unmarked = field and getattr(mask(event, None), field) is not None
            if field and unmarked and (secret or (shuffled and getattr(other, field) == shuffled)):
                raise CheckFailed(
                    f"{type(event).__name__}.{field} leaks: {_who(viewer)} is sent "
                    f"{shown(getattr(event, field))}, which its table hides. Mark the field with "
                    "`secret`, or else show it on the table"
                )
            if event != other:
                break


def _is_face_down(step: Step) -> bool:
    """Whether the move was made while others were still choosing theirs."""
    mover, choosing = step.action.seat, set(step.before.awaiting)
    return mover in choosing and bool(choosing.intersection(step.after.awaiting) - {mover})


def _check_refusals(
    playing: Playing,
    one: Position,
    other: Position,
    seat: int,
    seen: Sequence[Move],
    random: Random,
) -> None:
    if seat not in one.awaiting or seat not in other.awaiting:
        return
    for move in made_up(playing, playing.legal(one, seat), seen, random):
        rule, other_rule = (playing.refusal(each, Action(seat, move)) for each in (one, other))
        if rule != other_rule:
            raise CheckFailed(
                f"`decide` leaks: whether it refuses {shown(move)} as `{rule or other_rule}` "
                f"depends on what seat {seat} cannot see"
            )


def _check_timeouts(playing: Playing, one: Position, other: Position) -> None:
    """Rivals know the rule, so any deal that allows a timeout's move must be able to give it."""
    choose = playing.game.timeout_move
    for seat in set(one.awaiting) & set(other.awaiting):
        move = choose(one.state, seat, playing.chance(0))
        possible = (
            choose(other.state, seat, playing.chance(n)) for n in range(_MOST_TIMEOUTS_TRIED)
        )
        legal = playing.legal(other, seat)
        if move in legal and len(legal) * 20 < _MOST_TIMEOUTS_TRIED and move not in possible:
            raise CheckFailed(
                f"`timeout_move` leaks: choosing {shown(move)} tells rivals about seat {seat}'s "
                "other cards. Choose among hidden cards with its `chance`"
            )


def _who(viewer: int | None) -> str:
    return "a spectator" if viewer is None else f"seat {viewer}"
