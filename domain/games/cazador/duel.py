"""The course of a duel, from turning up the fighters to the start of the next."""

from typing import Literal

from domain.games.cazador.deck import ANSWERS, AttackStat
from domain.games.cazador.events import (
    AttackChosen,
    CazadorEvent,
    DiceRolled,
    DuelSettled,
    DuelStarted,
    PhaseOpened,
    ResponsePassed,
    RollCause,
    RompepelotasDrawn,
    RompepelotasShuffled,
)
from domain.games.cazador.fighter import as_printed
from domain.games.cazador.state import SEATS, State, in_duel, rival
from tapete import Draft

CazadorDraft = Draft[State, CazadorEvent]

DEFEATS_PER_DRAW = 2


def start(draft: CazadorDraft, attacker: int) -> None:
    deck, sides = draft.state.deck, draft.state.sides
    fighters = tuple([as_printed(deck.character(side.pile[0])) for side in sides])
    piles = tuple([len(side.pile) - 1 for side in sides])
    draft.emit(DuelStarted(attacker, "attack", fighters, piles))


def attack(draft: CazadorDraft, attacker: int, stat: AttackStat) -> None:
    draft.emit(AttackChosen(attacker, stat, ANSWERS[stat]))
    roll(draft, attacker, "attack")
    defender = rival(attacker)
    if draft.state.sides[defender].hand:
        draft.emit(PhaseOpened("defend", (defender,)))
    else:
        defend(draft, defender)


def defend(draft: CazadorDraft, defender: int) -> None:
    roll(draft, defender, "defend")
    invite_responses(draft, first=rival(defender))


def roll(draft: CazadorDraft, seat: int, cause: RollCause, kept: tuple[int, ...] = ()) -> None:
    """Rolls until the seat has as many dice as its fighter's value."""
    state = draft.state
    rolled = tuple([draft.chance.die() for _ in range(state.dice_due(seat) - len(kept))])
    dice = kept + rolled
    draft.emit(DiceRolled(seat, cause, state.rolls_for(seat), rolled, dice, max(dice)))


def invite_responses(draft: CazadorDraft, first: int) -> None:
    holders = tuple([seat for seat in (first, rival(first)) if draft.state.sides[seat].hand])
    if holders:
        draft.emit(PhaseOpened("respond", holders))
    else:
        settle(draft)


def let_stand(draft: CazadorDraft, seat: int) -> None:
    draft.emit(ResponsePassed(seat))
    if not draft.state.waiting:
        settle(draft)


def settle(draft: CazadorDraft, *, truce: bool = False) -> None:
    next_attacker = rival(in_duel(draft.state.attacker))
    result = _result(draft.state, truce)
    draft.emit(result)
    if result.outcome == "knockout":
        return
    if result.winner is not None and result.defeats[result.winner] % DEFEATS_PER_DRAW == 0:
        _draw(draft, result.winner)
    start(draft, next_attacker)


def shuffle_rompepelotas(draft: CazadorDraft, cards: tuple[str, ...]) -> None:
    draft.emit(RompepelotasShuffled(len(cards), draft.chance.shuffle(cards)))


def _result(state: State, truce: bool) -> DuelSettled:
    characters = (state.fighter(0).id, state.fighter(1).id)
    powers = None if truce else tuple([max(side.dice) for side in state.sides])
    piles = [len(state.sides[seat].pile) + 1 for seat in SEATS]
    defeats = [side.defeats for side in state.sides]
    outcome: Literal["win", "knockout", "tie", "truce"] = "truce" if truce else "tie"
    winner = defeated = None
    if powers and powers[0] != powers[1]:
        winner = powers.index(max(powers))
        loser = rival(winner)
        defeated = characters[loser]
        defeats[winner] += 1
        piles[loser] -= 1
        outcome = "win" if piles[loser] else "knockout"
    return DuelSettled(outcome, characters, powers, winner, defeated, tuple(piles), tuple(defeats))


def _draw(draft: CazadorDraft, seat: int) -> None:
    if not draft.state.rompepelotas_deck and draft.state.discards:
        shuffle_rompepelotas(draft, draft.state.discards)
    state = draft.state
    if state.rompepelotas_deck:
        card, *left = state.rompepelotas_deck
        hand = state.deck.in_catalogue_order(card, *state.sides[seat].hand)
        draft.emit(RompepelotasDrawn(seat, card, hand, len(hand), len(left)))
