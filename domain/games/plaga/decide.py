"""Which moves are legal, and what each does. Both questions go to the same `CardRules`."""

from functools import lru_cache
from itertools import combinations
from typing import Any

from domain.games.plaga import events
from domain.games.plaga.aims import Aim, CardRules
from domain.games.plaga.cards import CROPS, MOST_COMPOSTED, PESTS, REMEDIES, Card, Cards
from domain.games.plaga.gardens import find
from domain.games.plaga.growing import CROP, PEST, REMEDY
from domain.games.plaga.moves import CompostCards, PlagaMove, PlagaRule, PlayCard
from domain.games.plaga.state import PlagaDraft, State
from domain.games.plaga.tricks import TRICK_RULES
from domain.games.plaga.turns import end_turn
from tapete import Chance, IllegalMove

CARD_RULES: dict[Card, CardRules[Any]] = {
    **dict.fromkeys(CROPS, CROP),
    **dict.fromkeys(PESTS, PEST),
    **dict.fromkeys(REMEDIES, REMEDY),
    **TRICK_RULES,
}

_FIELDS = (
    ("rival", PlagaRule.RIVAL_REQUIRED, PlagaRule.RIVAL_NOT_ALLOWED),
    ("rival_crop", PlagaRule.RIVAL_CROP_REQUIRED, PlagaRule.RIVAL_CROP_NOT_ALLOWED),
    ("own_crop", PlagaRule.OWN_CROP_REQUIRED, PlagaRule.OWN_CROP_NOT_ALLOWED),
)


def legal_moves(state: State, seat: int) -> list[PlagaMove]:
    if seat != state.turn:
        return []
    plays = [aim.move() for aim in legal_aims(state, seat)]
    return [*plays, *_composts(state.hands[seat])] if _may_compost(state, seat) else [*plays]


def legal_aims(state: State, seat: int) -> list[Aim]:
    return [
        aim
        for card in dict.fromkeys(state.hands[seat])
        for rules in [CARD_RULES[card]]
        for aim in rules.aim.every(state, seat, card)
        if not rules.objection(state, aim)
    ]


def compost_by_chance(state: State, seat: int, chance: Chance) -> PlagaMove:
    return CompostCards((chance.pick(state.hands[seat]),))


def compost_first_card(state: State, seat: int, chance: Chance) -> PlagaMove:
    """The timeout of rules version 1. It tells rivals that no card held comes before this one."""
    return CompostCards(state.hands[seat][:1])


def decide(draft: PlagaDraft, seat: int, move: PlagaMove) -> None:
    if isinstance(move, PlayCard):
        play(draft, seat, move)
        if move.card == "abono_turbo":
            return
    else:
        _compost(draft, seat, move.cards)
    end_turn(draft, seat)


def play(draft: PlagaDraft, seat: int, move: PlayCard) -> None:
    state, card, rules = draft.state, move.card, CARD_RULES[move.card]
    if card not in state.hands[seat]:
        raise IllegalMove(PlagaRule.CARD_NOT_IN_HAND)
    aim = _aim_of(state, seat, move)
    if broken := rules.objection(state, aim):
        raise IllegalMove(broken)
    held, composted = len(state.hands[seat]) - 1, (card,) if card in TRICK_RULES else ()
    draft.emit(
        events.CardPlayed(seat, card, move.rival, move.rival_crop, move.own_crop, held, composted)
    )
    rules.effect(draft, aim)


def _aim_of(state: State, seat: int, move: PlayCard) -> Aim:
    aim_type: type[Aim] = CARD_RULES[move.card].aim
    for aim in aim_type.every(state, seat, move.card):
        if aim.move() == move:
            return aim
    raise IllegalMove(_why_it_misses(state, seat, move, aim_type.fields))


def _why_it_misses(state: State, seat: int, move: PlayCard, fields: tuple[str, ...]) -> PlagaRule:
    for field, required, not_allowed in _FIELDS:
        if (getattr(move, field) is None) == (field in fields):
            return required if field in fields else not_allowed
    if move.rival is not None:
        if move.rival == seat:
            return PlagaRule.RIVAL_IS_SELF
        if move.rival not in state.in_play:
            return PlagaRule.RIVAL_NOT_IN_PLAY
        if not find(state.gardens[move.rival], move.rival_crop):
            return PlagaRule.RIVAL_CROP_NOT_PLANTED
    return PlagaRule.OWN_CROP_NOT_PLANTED


def _compost(draft: PlagaDraft, seat: int, cards: Cards) -> None:
    hand = draft.state.hands[seat]
    if not 1 <= len(cards) <= MOST_COMPOSTED:
        raise IllegalMove(PlagaRule.COMPOST_COUNT)
    if any(cards.count(card) > hand.count(card) for card in cards):
        raise IllegalMove(PlagaRule.CARD_NOT_IN_HAND)
    if not (draft.timed_out or _may_compost(draft.state, seat)):
        raise IllegalMove(PlagaRule.EXTRA_PLAY_OWED)
    draft.emit(events.CardsComposted(seat, len(hand) - len(cards), cards))


def _may_compost(state: State, seat: int) -> bool:
    return not (state.extra_play and legal_aims(state, seat))


# Large enough for all 3,653 ways to write a hand of up to three cards.
@lru_cache(maxsize=4096)
def _composts(hand: Cards) -> tuple[CompostCards, ...]:
    lots = (lot for size in range(1, MOST_COMPOSTED + 1) for lot in combinations(hand, size))
    return tuple(map(CompostCards, dict.fromkeys(lots)))
