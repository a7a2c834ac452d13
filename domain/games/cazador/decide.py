"""From the start of a match, or a move, to events."""

from typing import assert_never

from domain.games.cazador import duel, effects
from domain.games.cazador.deck import ATTACKS
from domain.games.cazador.duel import CazadorDraft
from domain.games.cazador.events import CharactersDealt, InitiativeRolled
from domain.games.cazador.legality import broken_rule
from domain.games.cazador.moves import Attack, CazadorMove, Defend, PassResponse, UseRompepelotas
from domain.games.cazador.state import State
from tapete import Chance, IllegalMove


def set_up(draft: CazadorDraft) -> None:
    deck = draft.state.deck
    shuffled = draft.chance.shuffle(character.id for character in deck.characters)
    half = len(shuffled) // 2
    draft.emit(CharactersDealt((half, half), (shuffled[:half], shuffled[half:])))
    duel.shuffle_rompepelotas(draft, tuple(card.id for card in deck.rompepelotas))
    duel.start(draft, _roll_for_initiative(draft))


def decide(draft: CazadorDraft, seat: int, move: CazadorMove) -> None:
    if rule := broken_rule(draft.state, seat, move):
        raise IllegalMove(rule)
    match move:
        case Attack():
            duel.attack(draft, seat, move.stat)
        case Defend():
            duel.defend(draft, seat)
        case PassResponse():
            duel.let_stand(draft, seat)
        case UseRompepelotas():
            effects.use(draft, seat, move)
        case _:
            assert_never(move)


def timeout_move(state: State, seat: int, chance: Chance) -> CazadorMove:
    """Goes by the phase and the fighter, which everyone sees, and never by the hand."""
    if state.phase == "attack":
        return Attack(max(ATTACKS, key=state.fighter(seat).value))
    return Defend() if state.phase == "defend" else PassResponse()


def _roll_for_initiative(draft: CazadorDraft) -> int:
    while True:
        dice = (draft.chance.die(), draft.chance.die())
        winner = None if dice[0] == dice[1] else dice.index(max(dice))
        draft.emit(InitiativeRolled(dice, winner))
        if winner is not None:
            return winner
