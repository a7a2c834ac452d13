"""From events to state. Nothing here decides."""

from typing import Any, assert_never

from domain.games.cazador.events import (
    AttackChosen,
    CazadorEvent,
    CharacterRescued,
    CharactersDealt,
    DiceLost,
    DiceRolled,
    DuelSettled,
    DuelStarted,
    FighterBoosted,
    FighterSubstituted,
    FighterWeakened,
    InitiativeRolled,
    PhaseOpened,
    ResponsePassed,
    RompepelotasDrawn,
    RompepelotasShuffled,
    RompepelotasUsed,
)
from domain.games.cazador.state import Side, State
from tapete import replace, revealed, with_item


def evolve(state: State, event: CazadorEvent) -> State:
    match event:
        case DiceRolled() | DiceLost():
            return _with_side(state, event.seat, dice=event.dice)
        case AttackChosen():
            return replace(state, stat=event.stat)
        case DuelStarted():
            return _start(state, event)
        case DuelSettled():
            return _settle(state, event)
        case PhaseOpened():
            return replace(state, phase=event.phase, waiting=event.seats)
        case ResponsePassed():
            return replace(state, waiting=state.waiting[1:])
        case RompepelotasDrawn():
            state = replace(state, rompepelotas_deck=state.rompepelotas_deck[1:])
            return _with_side(state, event.seat, hand=revealed(event.hand))
        case RompepelotasUsed():
            state = replace(state, discards=(*state.discards, event.card))
            hand = _without(state.sides[event.seat].hand, event.card)
            return _with_side(state, event.seat, hand=hand)
        case FighterBoosted() | FighterWeakened():
            return _with_side(state, event.seat, fighter=event.fighter)
        case CharacterRescued():
            state = replace(state, defeated=_without(state.defeated, event.character))
            pile = (*state.sides[event.seat].pile, event.character)
            return _with_side(state, event.seat, pile=pile)
        case FighterSubstituted():
            pile = (*state.sides[event.seat].pile[1:], event.withdrawn)
            return _with_side(state, event.seat, pile=pile, fighter=event.fighter)
        case RompepelotasShuffled():
            return replace(state, rompepelotas_deck=revealed(event.order), discards=())
        case CharactersDealt():
            return replace(state, sides=tuple(Side(pile) for pile in revealed(event.order)))
        case InitiativeRolled():
            return state
        case _:
            assert_never(event)


def _start(state: State, event: DuelStarted) -> State:
    sides = [
        replace(side, pile=side.pile[1:], fighter=fighter)
        for side, fighter in zip(state.sides, event.fighters, strict=True)
    ]
    attacker = event.attacker
    return replace(
        state, sides=tuple(sides), attacker=attacker, phase=event.phase, waiting=(attacker,)
    )


def _settle(state: State, event: DuelSettled) -> State:
    sides = [
        Side(side.pile if fought == event.defeated else (*side.pile, fought), side.hand, defeats)
        for side, fought, defeats in zip(state.sides, event.characters, event.defeats, strict=True)
    ]
    return replace(
        state,
        sides=tuple(sides),
        attacker=None,
        phase=None,
        stat=None,
        waiting=(),
        defeated=(*state.defeated, event.defeated) if event.defeated else state.defeated,
        winner=event.winner if event.outcome == "knockout" else None,
    )


def _with_side(state: State, seat: int, **changes: Any) -> State:
    side = replace(state.sides[seat], **changes)
    return replace(state, sides=with_item(state.sides, seat, side))


def _without(ids: tuple[str, ...], gone: str) -> tuple[str, ...]:
    return tuple([each for each in ids if each != gone])
