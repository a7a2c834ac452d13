"""The full state of the game, secrets included. Index 0 is the top of a face-down pile."""

from typing import TypeVar

from domain.games.cazador.deck import ANSWERS, AttackStat, CazadorDeck, Phase, Stat
from domain.games.cazador.fighter import CazadorFighter
from domain.games.cazador.options import CazadorOptions, deck_of
from tapete import Outcome, Value

T = TypeVar("T")

SEATS = (0, 1)


class Side(Value, frozen=True):
    pile: tuple[str, ...] = ()
    hand: tuple[str, ...] = ()
    defeats: int = 0
    dice: tuple[int, ...] = ()
    fighter: CazadorFighter | None = None


class State(Value, frozen=True):
    deck: CazadorDeck
    sides: tuple[Side, ...] = (Side(), Side())
    attacker: int | None = None
    phase: Phase | None = None
    stat: AttackStat | None = None
    # The seats that this phase still waits for, one at a time.
    waiting: tuple[int, ...] = ()
    defeated: tuple[str, ...] = ()
    rompepelotas_deck: tuple[str, ...] = ()
    discards: tuple[str, ...] = ()
    winner: int | None = None

    def fighter(self, seat: int) -> CazadorFighter:
        return in_duel(self.sides[seat].fighter)

    def rolls_for(self, seat: int) -> Stat:
        attack = in_duel(self.stat)
        return attack if seat == self.attacker else ANSWERS[attack]

    def dice_due(self, seat: int) -> int:
        return self.fighter(seat).value(self.rolls_for(seat))


def rival(seat: int) -> int:
    return 1 - seat


def in_duel(value: T | None) -> T:
    """A part of the table that is only there while a duel is."""
    if value is None:
        raise ValueError("the duel has not come that far")
    return value


def empty(options: CazadorOptions, seats: int) -> State:
    return State(deck_of(options))


def awaiting(state: State) -> tuple[int, ...]:
    return state.waiting[:1]


def outcome(state: State) -> Outcome | None:
    return None if state.winner is None else Outcome((state.winner,), "knockout")
