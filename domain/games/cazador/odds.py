"""The exact odds of a duel."""

from functools import cache, lru_cache
from typing import NamedTuple

from domain.games.cazador.deck import ANSWERS, ATTACKS, AttackStat
from domain.games.cazador.fighter import CazadorFighter

FACES = range(1, 7)


class Roll(NamedTuple):
    """A side's prospects: the dice that it has yet to roll, and its best die so far."""

    to_roll: int
    best: int = 0


class Odds(NamedTuple):
    """`edge` is the chance to win less the chance to lose. It comes first, so it sorts first."""

    edge: float
    win: float


@cache
def odds(mine: Roll, theirs: Roll) -> Odds:
    """Counted in whole numbers and divided last, so that equal odds compare equal."""
    ways = len(FACES) ** (mine.to_roll + theirs.to_roll)
    wins, losses = _ways_to_beat(mine, theirs), _ways_to_beat(theirs, mine)
    return Odds((wins - losses) / ways, wins / ways)


def attack_odds(attacker: CazadorFighter, defender: CazadorFighter, stat: AttackStat) -> Odds:
    return odds(Roll(attacker.value(stat)), Roll(defender.value(ANSWERS[stat])))


@lru_cache(maxsize=1024)
def best_attack(attacker: CazadorFighter, defender: CazadorFighter) -> AttackStat:
    return max(ATTACKS, key=lambda stat: attack_odds(attacker, defender, stat))


def _ways_to_beat(one: Roll, other: Roll) -> int:
    return sum(
        (_ways_up_to(one, power) - _ways_up_to(one, power - 1)) * _ways_up_to(other, power - 1)
        for power in FACES
    )


def _ways_up_to(roll: Roll, power: int) -> int:
    """In how many ways a side ends with no die above `power`."""
    return int(power**roll.to_roll) if power >= roll.best else 0
