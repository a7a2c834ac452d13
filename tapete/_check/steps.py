"""What must hold of every step: it repeats, it can be stored and told, and play can go on."""

import random
import re
from collections.abc import Sequence
from functools import lru_cache, reduce
from typing import Any, get_args
from urllib.parse import unquote

import msgspec

from domain.decks import FRENCH, SPANISH
from domain.fairness.canonical import canonical
from domain.form_views import forms_in
from domain.layout import LaidZone
from domain.masking import mask
from domain.rules import AnyGame, Outcome, Voice
from domain.values import Language, said
from domain.words import describe, narrate
from tapete._check.playing import CheckFailed, Playing, Position, Step
from tapete._check.values import differing_field, shown
from tapete._pictures import PICTURE_TYPES, pictures_of

_USE_CHANCE = "take all chance from `draft.chance`, never from `random`, the time or a global"


def check_step(playing: Playing, step: Step) -> None:
    _check_it_repeats(playing, step)
    _check_events(playing, step)
    _check_views(playing, step.after)
    if (outcome := playing.game.outcome(step.after.state)) is not None:
        _check_outcome(playing, outcome)
    elif not step.after.over:
        _check_awaiting(playing, step.after)


def _check_it_repeats(playing: Playing, step: Step) -> None:
    function, before = step.action.function, repr(step.before.state)
    shared = random.getstate()
    if step.action.seat is None:
        _check_empty(playing, step.before.state)
    # A deal is tried more often: stray chance there would later be taken for a leak.
    again = [playing.take(step.before, step.action) for _ in range(1 if step.action.move else 8)]
    if random.getstate() != shared:
        raise CheckFailed(
            f"{function}, or a function that it leads to, uses the `random` module: {_USE_CHANCE}"
        )
    if repr(step.before.state) != before:
        raise CheckFailed(
            f"{function} or `evolve` changes the state that it was given: return a new one, "
            "with `replace`"
        )
    if any(each.events != step.events for each in again):
        raise CheckFailed(f"{function} emits other events when it is run again: {_USE_CHANCE}")
    folded = reduce(playing.game.evolve, step.events, step.before.state)
    if folded != step.after.state:
        raise CheckFailed(
            f"the events of {function} do not lead to its state again: change the state only in "
            "`evolve`, and only from what the event holds"
        )


def _check_empty(playing: Playing, state: Any) -> None:
    if playing.game.empty(playing.options, playing.seats) != state:
        raise CheckFailed(
            "`empty` gives another state when it is asked again, or `set_up` changes the state in "
            "place: keep it a Value, and shuffle in `set_up`, with `draft.chance`"
        )


def _check_events(playing: Playing, step: Step) -> None:
    for event in step.events:
        if type(event) not in playing.game.event_types:
            raise CheckFailed(f"{type(event).__name__} is emitted, but is not in `event_types`")
        check_storable(event)
        for seen in {shown(each): each for each in _maskings(playing, event)}.values():
            for language in get_args(Language):
                sentence = narrate(playing.game, seen, _voice(playing, language, None))
                _check_is_said(sentence or "")
                if (
                    playing.game.narrate
                    and seen != event
                    and re.search(r"\bNone\b", sentence or "")
                ):
                    raise CheckFailed(f"`narrate` reads a secret that is hidden: {sentence!r}")


def _check_is_said(text: str) -> None:
    if found := re.search(r"Words\(es=.{0,60}", text):
        raise CheckFailed(f"a sentence reads {found[0]}…: put in `.said_in(voice.language)`")


def _maskings(playing: Playing, event: Any) -> list[Any]:
    return [event, *(mask(event, viewer) for viewer in playing.viewers)]


def check_storable(value: msgspec.Struct) -> None:
    name = type(value).__name__
    back = _through_json(value)
    if field := differing_field(value, back):
        raise CheckFailed(
            f"{name}.{field} is {getattr(value, field)!r}, but would be read back from the log as "
            f"{getattr(back, field)!r}: give it the type that it declares"
        )
    if not _is_exact(msgspec.to_builtins(value)):
        raise CheckFailed(
            f"{name} holds a fraction, or a number past 2**53, which the log cannot hash: "
            "use whole numbers"
        )


def _through_json(value: msgspec.Struct) -> Any:
    try:
        return msgspec.json.decode(canonical(value), type=type(value))
    except (msgspec.ValidationError, TypeError) as error:
        raise CheckFailed(f"{type(value).__name__} does not fit its own types: {error}") from None


def _is_exact(value: object) -> bool:
    if isinstance(value, dict | list | tuple):
        return all(map(_is_exact, value.values() if isinstance(value, dict) else value))
    return abs(value) < 2**53 if isinstance(value, int) else not isinstance(value, float)


def _check_views(playing: Playing, position: Position) -> None:
    game = playing.game
    for viewer in playing.viewers:
        table, offer = game.view(position.state, viewer), playing.offer(position, viewer)
        if type(table) is not game.table_type:
            raise CheckFailed(f"`view` must return a {game.table_type.__name__}, the `table_type`")
        _through_json(table)
        if table != game.view(position.state, viewer):
            raise CheckFailed("`view` gives another table when it is asked again")
        if offer != playing.offer(position, viewer):
            raise CheckFailed("`legal_moves` gives another list when it is asked again")
        for language in get_args(Language):
            words = describe(game, table, offer, _voice(playing, language, viewer))
        _check_is_said(msgspec.json.encode((words, forms_in(offer))).decode())
        _check_layout(playing, words.layout or ())


def _check_layout(playing: Playing, zones: Sequence[LaidZone]) -> None:
    places = [(zone.id, zone.seat) for zone in zones]
    for zone in zones:
        if places.count((zone.id, zone.seat)) > 1:
            raise CheckFailed(f"`layout` gives the zone {zone.id!r} twice: give each its own id")
        for seat in (zone.seat, *(piece.seat for piece in zone.pieces)):
            if seat not in playing.viewers:
                raise CheckFailed(f"`layout` has the seat {seat!r} in {zone.id!r}, which is none")
        for picture in (piece.picture for piece in zone.pieces if piece.picture):
            name = unquote(picture.partition("/pictures/")[2])
            if name not in _pictures(playing.game):
                kinds = ", ".join(PICTURE_TYPES)
                raise CheckFailed(
                    f"`layout` names the picture {name!r}, which is not in the folder `pictures`, "
                    f"or is none of {kinds}"
                )


@lru_cache(maxsize=1)
def _pictures(game: AnyGame) -> set[str]:
    return {*SPANISH.pictures, *FRENCH.pictures, *pictures_of(game)}


def _check_awaiting(playing: Playing, position: Position) -> None:
    if not position.awaiting:
        raise CheckFailed("`awaiting` is empty while `outcome` is None, so nobody can go on")
    for seat in position.awaiting:
        if seat not in range(playing.seats) or position.awaiting.count(seat) > 1:
            raise CheckFailed(f"`awaiting` gives {position.awaiting}: list seats, and each once")
        if seat not in position.in_play:
            raise CheckFailed(
                f"seat {seat} resigned but is still awaited: define `resign` so that it takes the "
                "seat out of play, or leave it out, and a resignation ends the match"
            )
        if not playing.legal(position, seat):
            raise CheckFailed(f"seat {seat} is awaited, but `legal_moves` gives it nothing to do")


def _check_outcome(playing: Playing, outcome: Outcome) -> None:
    if not isinstance(outcome, Outcome):
        raise CheckFailed("`outcome` must return an Outcome, or None while play goes on")
    _through_json(outcome)
    winners, seats = set(outcome.winners), range(playing.seats)
    if not winners <= set(seats):
        raise CheckFailed(f"`outcome` gives the winners {outcome.winners}, which are not all seats")
    if winners and outcome.lost:
        raise CheckFailed("`outcome` gives winners, though it says that all have lost")
    for name, numbers in (("scores", outcome.scores), ("ranks", outcome.ranks)):
        if numbers is not None and len(numbers) != playing.seats:
            raise CheckFailed(f"`outcome` gives the {name} {numbers}: give one for each seat")
    ranks = outcome.ranks
    if ranks and winners and winners != {seat for seat in seats if ranks[seat] == min(ranks)}:
        raise CheckFailed(f"`outcome` gives the ranks {ranks}, where the winners are not the best")
    teams = playing.sides
    for seat in seats:
        if seat not in winners and teams[seat] in {teams[winner] for winner in winners}:
            raise CheckFailed(f"seat {seat}'s partner wins and it does not: list both in `winners`")
    for language in get_args(Language):
        try:
            said(playing.game.endings.get(outcome.reason, ""), language).format(winners="")
        except (LookupError, ValueError):
            raise CheckFailed("a sentence in `endings` has a blank other than {winners}") from None


def _voice(playing: Playing, language: Language, viewer: int | None) -> Voice[Any]:
    names = tuple(f"Player {seat + 1}" for seat in range(playing.seats))
    return Voice(language, names, playing.options, viewer)
