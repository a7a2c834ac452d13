"""Finds leaks by comparing what each viewer gets in a match and in its twin.

For as long as a seat is sent the same events in both, it must see the same table and the same seats
awaited, and get the same moves and refusals. And an event must not tell what the tables keep.
"""

from collections.abc import Sequence
from random import Random

from domain.rules import Move
from tapete._check.made_up import made_up
from tapete._check.playing import Action, CheckFailed, Playing, Position, Step
from tapete._check.telling import Telling, sent, wait_leaks, who
from tapete._check.twins import side_by_side, twins
from tapete._check.values import differing_field, order_aside, shown

# A leak may hang on one card, so it takes many twins. The first few have their tables compared too.
_TWINS_OF_EACH_KIND, _TWINS_COMPARED_WHOLE = 48, 16
_MOST_TIMEOUTS_TRIED = 2000
_TRIES_FOR_EACH_MOVE = 20


def check_secrets(playing: Playing, steps: list[Step], seen: list[Move], random: Random) -> None:
    for number, twin in enumerate(twins(playing, steps, _TWINS_OF_EACH_KIND, random)):
        rest = steps[twin.step.before.number :]
        # A seat knows which move it made, whatever it is sent.
        mover = [] if twin.step.action == rest[0].action else [twin.step.action.seat]
        alike = [viewer for viewer in playing.viewers if viewer not in mover]
        for step, other in side_by_side(playing, rest, twin.step):
            # At the end, a table may lay every card open.
            if step.after.over or other.after.over:
                break
            may_notice = alike if step.events != other.events else ()
            if told := [each for each in may_notice if sent(step, each) != sent(other, each)]:
                Telling(playing, twin, rest[0], step, other, alike).check(told)
            if not (alike := [viewer for viewer in alike if viewer not in told]):
                break
            if step.after.wait != other.after.wait:
                raise wait_leaks(step.after, other.after)
            if number >= _TWINS_COMPARED_WHOLE:
                continue
            for viewer in alike:
                _check_table(playing, step.after, other.after, viewer)
            if (seat := random.choice(alike)) is not None:
                _check_refusals(playing, step.after, other.after, seat, seen, random)
            _check_timeouts(playing, step.after, other.after)


def _check_table(playing: Playing, one: Position, other: Position, viewer: int | None) -> None:
    table, other_table = (playing.game.view(each.state, viewer) for each in (one, other))
    if field := differing_field(table, other_table):
        raise CheckFailed(
            f"`view` leaks: {who(viewer)} sees {shown(getattr(table, field))} in `{field}`, which "
            "no event has shown it. Hide that, or else tell it in an event"
        )
    offer, other_offer = playing.offer(one, viewer), playing.offer(other, viewer)
    if offer != other_offer:
        moves = (*offer.moves, *other_offer.moves)
        odd = next((it for it in moves if offer.allows(it) != other_offer.allows(it)), moves[0])
        raise CheckFailed(
            f"`legal_moves` leaks: {who(viewer)}'s, such as {shown(odd)}, depend on what it "
            "cannot see"
        )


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
    for seat in set(one.awaiting) & set(other.awaiting):
        move = playing.game.move_on_timeout(one.state, seat, playing.chance(0))
        if playing.offer(other, seat).allows(move) and _is_ruled_out(playing, other, seat, move):
            raise CheckFailed(
                f"`timeout_move` leaks: choosing {shown(move)} tells rivals about seat {seat}'s "
                "other cards. Choose among hidden cards with its `chance`"
            )


def _is_ruled_out(playing: Playing, position: Position, seat: int, move: Move) -> bool:
    """Among too many moves to try them all, only if chance has no say."""
    offer, wanted, given = playing.offer(position, seat), order_aside(move), set[str]()
    are_many = offer.forms or len(offer.moves) * _TRIES_FOR_EACH_MOVE >= _MOST_TIMEOUTS_TRIED
    for number in range(_MOST_TIMEOUTS_TRIED):
        chance = playing.chance(number)
        given.add(order_aside(playing.game.move_on_timeout(position.state, seat, chance)))
        if wanted in given or (are_many and len(given) > 1):
            return False
    return True
