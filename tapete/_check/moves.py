"""`legal_moves` is exactly what `decide` accepts, and the clock and the bots keep to it."""

from collections.abc import Sequence
from random import Random

import msgspec
from msgspec.structs import replace

from domain.forms import Offer, Typed
from domain.rules import Move
from tapete._check.made_up import at_the_edges, made_up, near_misses
from tapete._check.playing import Action, CheckFailed, Playing, Position, refused
from tapete._check.steps import check_storable
from tapete._check.values import as_received, order_aside, shown

_MOST_LISTED_TRIED = 30


def check_moves(playing: Playing, position: Position, seen: Sequence[Move], random: Random) -> None:
    before = repr(position.state)
    for seat in position.in_play:
        offer = playing.offer(position, seat)
        listed = offer.moves
        sample = random.sample(listed, min(len(listed), _MOST_LISTED_TRIED))
        forms = random.sample([*offer.forms.values()], min(len(offer.forms), _MOST_LISTED_TRIED))
        edges = [move for form in forms for move in at_the_edges(form, random)]
        for move in (*sample, *filter(offer.promises, edges)):
            _check_listed(playing, position, seat, move)
        if len(set(map(msgspec.json.encode, listed))) < len(listed):
            raise CheckFailed(f"`legal_moves` lists a move twice for seat {seat}")
        tried = [*edges, *made_up(playing, listed, seen, random)]
        tried += [miss for move in sample[:1] for miss in near_misses(move)]
        _check_unlisted(playing, position, seat, offer, tried)
        if listed:
            _check_bots(playing, position, seat, random)
    for seat in position.awaiting:
        _check_timeout(playing, position, seat)
    if repr(position.state) != before:
        raise CheckFailed("trying a move changes the state: return a new one, with `replace`")


def _check_unlisted(
    playing: Playing, position: Position, seat: int, offer: Offer, tried: Sequence[Move]
) -> None:
    known = set(map(order_aside, offer.moves))
    for move in filter(None, map(as_received, tried)):
        if not playing.may_try(position, seat, move) or order_aside(move) in known:
            continue
        if not _refuses(playing, position, Action(seat, move)) and not _may_accept(offer, move):
            raise CheckFailed(
                f"`decide` accepts {shown(move)} from seat {seat}, but `legal_moves` does not "
                "list it: list it, or raise IllegalMove"
            )


def _may_accept(offer: Offer, move: Move) -> bool:
    """Which text to take is up to the game, so long as it is not too long."""
    for form in offer.forms.values():
        typed = {
            name: blank.example
            for name, blank in form.blanks.items()
            if isinstance(blank, Typed) and len(getattr(move, name, None) or "") <= blank.longest
        }
        if type(move) is form.move_type and replace(move, **typed) in form:
            return True
    return False


def _refuses(playing: Playing, position: Position, action: Action) -> bool:
    try:
        return playing.refusal(position, action) is not None
    except Exception as error:
        raise CheckFailed(
            f"`decide` must raise IllegalMove for {shown(action.move)}, which `legal_moves` does "
            f"not list for seat {action.seat}, but it ends in {type(error).__name__}: {error}"
        ) from error


def _check_listed(playing: Playing, position: Position, seat: int, move: Move) -> None:
    name = type(move).__name__
    if type(move) not in playing.game.move_types:
        raise CheckFailed(f"`legal_moves` lists a {name}, which is not in `move_types`")
    check_storable(move)
    if not playing.may_try(position, seat, move):
        raise CheckFailed(
            f"`legal_moves` lists a {name} for seat {seat}, which is not awaited, and {name} is "
            "not in `out_of_turn`"
        )
    if rule := playing.refusal(position, Action(seat, move)):
        raise refused("`legal_moves` lists", Action(seat, move), rule)


def _check_bots(playing: Playing, position: Position, seat: int, random: Random) -> None:
    sight = playing.sight(position, seat)
    for level, bot in playing.game.bots.items():
        move = bot(sight, random)
        if move is None and sight.awaited:
            raise CheckFailed(f"the {level} bot answers None although seat {seat} is awaited")
        if move is not None and not _is_legal(playing, position, seat, move):
            raise CheckFailed(f"the {level} bot chooses {shown(move)}, which is not a legal move")


def _is_legal(playing: Playing, position: Position, seat: int, move: Move) -> bool:
    offered = playing.offer(position, seat).allows(move)
    return offered and not playing.refusal(position, Action(seat, move))


def _check_timeout(playing: Playing, position: Position, seat: int) -> None:
    move, again = (
        playing.game.move_on_timeout(position.state, seat, playing.chance(-1)) for _ in range(2)
    )
    if move != again:
        raise CheckFailed("`timeout_move` chooses differently when asked again: use its `chance`")
    action = Action(seat, move, timed_out=True)
    if rule := playing.refusal(position, action):
        raise refused("`timeout_move` gives", action, rule)
