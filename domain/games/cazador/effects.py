"""What a ROMPEPELOTAS does, once `legality` has allowed it."""

from typing import assert_never

from domain.games.cazador import duel
from domain.games.cazador.deck import (
    BoostFunction,
    RerollFunction,
    RescueFunction,
    SubstituteFunction,
    TruceFunction,
    WeakenFunction,
)
from domain.games.cazador.duel import CazadorDraft
from domain.games.cazador.events import (
    CharacterRescued,
    DiceLost,
    FighterBoosted,
    FighterSubstituted,
    FighterWeakened,
    RompepelotasUsed,
)
from domain.games.cazador.fighter import as_printed
from domain.games.cazador.legality import target_seat
from domain.games.cazador.moves import UseRompepelotas
from domain.games.cazador.state import in_duel, rival


def use(draft: CazadorDraft, seat: int, move: UseRompepelotas) -> None:
    state, side = draft.state, draft.state.sides[seat]
    function = state.deck.card(move.card).functions[move.function]
    cards_left = len(side.hand) - 1
    draft.emit(RompepelotasUsed(seat, move.card, move.function, function.effect, cards_left))
    match function:
        case BoostFunction():
            _boost(draft, seat, function)
        case WeakenFunction():
            _weaken(draft, rival(seat), function)
        case RerollFunction():
            duel.roll(draft, target_seat(function, seat), "reroll")
        case RescueFunction():
            draft.emit(CharacterRescued(seat, in_duel(move.character), len(side.pile) + 1))
        case SubstituteFunction():
            substitute = as_printed(state.deck.character(side.pile[0]))
            draft.emit(FighterSubstituted(seat, state.fighter(seat).id, substitute))
        case TruceFunction():
            duel.settle(draft, truce=True)
            return
        case _:
            assert_never(function)
    if state.phase == "respond":
        duel.invite_responses(draft, first=rival(seat))


def _boost(draft: CazadorDraft, seat: int, boost: BoostFunction) -> None:
    fighter = draft.state.fighter(seat).shifted(boost.amount, boost.stat)
    draft.emit(FighterBoosted(seat, boost.stat, boost.amount, fighter))
    dice = draft.state.sides[seat].dice
    if dice and draft.state.dice_due(seat) > len(dice):
        duel.roll(draft, seat, "boost", kept=dice)


def _weaken(draft: CazadorDraft, seat: int, weaken: WeakenFunction) -> None:
    fighter = draft.state.fighter(seat).shifted(-weaken.amount, weaken.stat)
    draft.emit(FighterWeakened(seat, weaken.stat, weaken.amount, fighter))
    dice = draft.state.sides[seat].dice
    if dice and (due := draft.state.dice_due(seat)) < len(dice):
        draft.emit(DiceLost(seat, dice[due:], dice[:due], max(dice[:due])))
