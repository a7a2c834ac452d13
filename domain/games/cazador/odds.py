"""The exact odds of a duel."""

from fractions import Fraction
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


def at_most(roll: Roll, power: int) -> Fraction:
    """The chance that a side ends with no die above `power`."""
    return Fraction(power, len(FACES)) ** roll.to_roll if power >= roll.best else Fraction(0)


@cache
def odds(mine: Roll, theirs: Roll) -> Odds:
    win = _beats(mine, theirs)
    return Odds(float(win - _beats(theirs, mine)), float(win))


def attack_odds(attacker: CazadorFighter, defender: CazadorFighter, stat: AttackStat) -> Odds:
    return odds(Roll(attacker.value(stat)), Roll(defender.value(ANSWERS[stat])))


@lru_cache(maxsize=1024)
def best_attack(attacker: CazadorFighter, defender: CazadorFighter) -> AttackStat:
    return max(ATTACKS, key=lambda stat: attack_odds(attacker, defender, stat))


def _beats(one: Roll, other: Roll) -> Fraction:
    ways = (
        (at_most(one, power) - at_most(one, power - 1)) * at_most(other, power - 1)
        for power in FACES
    )
    return sum(ways, Fraction(0))
