"""Which moves are allowed. `decide` and `legal_moves` both ask `broken_rule`.

It reads only what the moving seat can see, so a refusal gives no secret away.
"""

from collections.abc import Iterator

from domain.games.cazador.deck import (
    ATTACKS,
    Function,
    Phase,
    RerollFunction,
    RescueFunction,
    SubstituteFunction,
)
from domain.games.cazador.moves import (
    Attack,
    CazadorMove,
    CazadorRule,
    Defend,
    PassResponse,
    UseRompepelotas,
)
from domain.games.cazador.natures import works_on
from domain.games.cazador.state import State, awaiting, rival

_TURN_MOVES: dict[Phase | None, tuple[CazadorMove, ...]] = {
    "attack": tuple(Attack(stat) for stat in ATTACKS),
    "defend": (Defend(),),
    "respond": (PassResponse(),),
}


def legal_moves(state: State, seat: int) -> list[CazadorMove]:
    if state.phase is None:
        return []
    in_turn = _TURN_MOVES[state.phase] if seat in awaiting(state) else ()
    return [*in_turn, *[use for use in _uses(state, seat) if not broken_rule(state, seat, use)]]


def broken_rule(state: State, seat: int, move: CazadorMove) -> CazadorRule | None:
    if not isinstance(move, UseRompepelotas):
        return None if move in _TURN_MOVES.get(state.phase, ()) else CazadorRule.WRONG_PHASE
    if move.card not in state.sides[seat].hand:
        return CazadorRule.CARD_NOT_IN_HAND
    function = state.deck.card(move.card).functions[move.function]
    if not function.works_in(state.phase):
        return CazadorRule.FUNCTION_OUT_OF_PHASE
    if isinstance(function, RescueFunction):
        return _broken_by_rescue(state, function, move.character)
    if move.character is not None:
        return CazadorRule.CHARACTER_NOT_ALLOWED
    if function.nature:
        fighter = state.fighter(target_seat(function, seat))
        if not works_on(function, state.deck.character(fighter.id)):
            return CazadorRule.WRONG_NATURE
    return _broken_by_effect(state, seat, function)


def target_seat(function: Function, user: int) -> int:
    return rival(user) if function.target == "rival" else user


def _broken_by_rescue(state: State, rescue: Function, character: str | None) -> CazadorRule | None:
    if character is None:
        return CazadorRule.CHARACTER_REQUIRED
    if character not in state.defeated:
        return CazadorRule.CHARACTER_NOT_DEFEATED
    if rescue.nature and not works_on(rescue, state.deck.character(character)):
        return CazadorRule.WRONG_NATURE
    return None


def _broken_by_effect(state: State, seat: int, function: Function) -> CazadorRule | None:
    match function:
        case RerollFunction() if not state.sides[target_seat(function, seat)].dice:
            return CazadorRule.NOT_ROLLED
        case SubstituteFunction() if state.sides[seat].dice:
            return CazadorRule.ALREADY_ROLLED
        case SubstituteFunction() if not state.sides[seat].pile:
            return CazadorRule.PILE_EMPTY
        case _:
            return None


def _uses(state: State, seat: int) -> Iterator[UseRompepelotas]:
    for card in state.sides[seat].hand:
        for index, function in enumerate(state.deck.card(card).functions):
            for character in state.defeated if isinstance(function, RescueFunction) else (None,):
                yield UseRompepelotas(card, index, character)
