"""What a seat or a spectator may see: of piles and the rival's hand, only how many."""

from domain.games.cazador.deck import AttackStat, Phase
from domain.games.cazador.fighter import CazadorFighter
from domain.games.cazador.state import State
from tapete import Table, Value


class CazadorSeat(Value, frozen=True):
    """One side of the table.

    `pile` counts its face-down characters, without the `fighter`; `cards`, the ROMPEPELOTAS that
    it holds; `defeats`, the characters that it has beaten. `dice` is in the order rolled.
    """

    pile: int
    cards: int
    defeats: int
    dice: tuple[int, ...]
    fighter: CazadorFighter | None


class CazadorTable(Table, frozen=True, tag="cazador"):
    """A CAZADOR table. Its ids are those of the deck in the match's first entry.

    `stat` is `null` until the attack is chosen. `defeated` and `discards` run from the bottom up.
    `hand` is in catalogue order, or `null` for a spectator. A knockout leaves no `attacker`,
    `phase`, `stat`, fighters or dice.
    """

    attacker: int | None
    phase: Phase | None
    stat: AttackStat | None
    defeated: tuple[str, ...]
    rompepelotas_deck: int
    discards: tuple[str, ...]
    hand: tuple[str, ...] | None
    seats: tuple[CazadorSeat, ...]


def view(state: State, seat: int | None) -> CazadorTable:
    seats = [
        CazadorSeat(len(side.pile), len(side.hand), side.defeats, side.dice, side.fighter)
        for side in state.sides
    ]
    return CazadorTable(
        attacker=state.attacker,
        phase=state.phase,
        stat=state.stat,
        defeated=state.defeated,
        rompepelotas_deck=len(state.rompepelotas_deck),
        discards=state.discards,
        hand=None if seat is None else state.sides[seat].hand,
        seats=tuple(seats),
    )
