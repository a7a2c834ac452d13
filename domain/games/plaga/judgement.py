"""How the hard bot weighs a move: by the gardens that it leaves, and the cards that it keeps.

The weights were set by playing matches, on a scale where a bare crop is 10.
"""

from statistics import fmean

from domain.games.plaga.cards import (
    CROPS,
    CROPS_TO_HARVEST,
    GOES_ON,
    HAND_SIZE,
    PESTS,
    REMEDIES,
    Card,
    Cards,
    without,
)
from domain.games.plaga.decide import play
from domain.games.plaga.evolve import evolve
from domain.games.plaga.gardens import CropState, Garden, find, healthy_crops
from domain.games.plaga.moves import CompostCards, PlagaMove
from domain.games.plaga.state import State
from tapete import Chance, Draft

_PLOT: dict[CropState, float] = {"infested": 4, "bare": 10, "protected": 11.5, "greenhouse": 13}
_RIPE_GARDEN = 20
_RIVAL_HARVEST = 1000
_RIVALS_WEIGHT = 0.7

# What a card is worth in the hand: less than it gains when played well, or it would never be.
_UNSEEN_CARD = 3
_CROP_TO_PLANT, _SPARE_CROP = 5, 0.5
_IDLE_CARD = 1
_PEST_FOR: dict[CropState, float] = {"infested": 5, "bare": 3.5, "protected": 1.5, "greenhouse": 1}
_REMEDY_FOR: dict[CropState, float] = {"infested": 4, "bare": 2, "protected": 1.5, "greenhouse": 1}
_TRICK: dict[Card, float] = {
    "urraca": 1,
    "rebrote": 7,
    "cambio_de_cesta": 1,
    "abono_turbo": 4,
    "chaparron": 0,
    "mariquitas": 2,
    "trueque": 3,
    "cambio_de_huerto": 25,
    "vendaval": 0,
    "carretilla": 10,
    "tirachinas": 3,
}


def merit(state: State, seat: int, move: PlagaMove) -> float:
    if isinstance(move, CompostCards):
        return _standing(state, seat, without(state.hands[seat], move.cards))
    # Any chance will do: what rivals would draw in a trial is never looked at.
    trial = Draft(state, evolve, Chance(b"", (), 0))
    play(trial, seat, move)
    return _standing(trial.state, seat, trial.state.hands[seat])


def _standing(state: State, seat: int, hand: Cards) -> float:
    own, rivals = state.gardens[seat], [state.gardens[rival] for rival in state.rivals(seat)]
    worths = [_worth(garden) for garden in rivals]
    competition = _RIVALS_WEIGHT * (max(worths) + fmean(worths)) / 2
    # The sooner a ripe rival plays, the fewer others get a chance to stop it.
    danger = sum(_RIVAL_HARVEST / wait for wait, garden in enumerate(rivals, 1) if _is_ripe(garden))
    kept = sum(_promise(card, own, rivals) for card in dict.fromkeys(hand))
    to_draw = _UNSEEN_CARD * max(0, HAND_SIZE - len(hand))
    return _worth(own) - competition - danger + kept + to_draw


def _worth(garden: Garden) -> float:
    return sum([_PLOT[plot.state] for plot in garden]) + _RIPE_GARDEN * _is_ripe(garden)


def _is_ripe(garden: Garden) -> bool:
    return len(healthy_crops(garden)) >= CROPS_TO_HARVEST


def _promise(card: Card, own: Garden, rivals: list[Garden]) -> float:
    if card in CROPS:
        return _SPARE_CROP if find(own, card) else _CROP_TO_PLANT
    if card in PESTS:
        return _best_use(card, rivals, _PEST_FOR)
    return _best_use(card, [own], _REMEDY_FOR) if card in REMEDIES else _TRICK[card]


def _best_use(card: Card, gardens: list[Garden], worth: dict[CropState, float]) -> float:
    uses = [worth[plot.state] for each in gardens for plot in each if plot.crop in GOES_ON[card]]
    return max(uses, default=_IDLE_CARD)
