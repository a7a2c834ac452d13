"""How the hard bot weighs a move: by the gardens that it leaves, and the cards that it keeps."""

from domain.fairness.chance import Chance
from domain.games.plaga.cards import CROPS_TO_HARVEST, without
from domain.games.plaga.decide import play
from domain.games.plaga.evolve import evolve
from domain.games.plaga.gardens import Garden, healthy_crops
from domain.games.plaga.moves import CompostCards, PlagaMove
from domain.games.plaga.state import State
from domain.rules import Draft

_PLOT = {"infested": 4.0, "bare": 10.0, "protected": 12.0, "greenhouse": 14.0}


def merit(state: State, seat: int, move: PlagaMove) -> float:
    if isinstance(move, CompostCards):
        return _standing(state, seat) - len(without(state.hands[seat], move.cards)) / 10
    draft = Draft(state, evolve, Chance(b"", (), 0))
    play(draft, seat, move)
    return _standing(draft.state, seat)


def _standing(state: State, seat: int) -> float:
    rivals = max(_worth(state.gardens[rival]) for rival in state.rivals(seat))
    return _worth(state.gardens[seat]) - rivals


def _worth(garden: Garden) -> float:
    ripe = len(healthy_crops(garden)) >= CROPS_TO_HARVEST
    return sum(_PLOT[plot.state] for plot in garden) + 100 * ripe
