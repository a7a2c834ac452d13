"""What a seat may see of the table: of the deck and of other hands, only their size."""

from domain.games.plaga.cards import Cards
from domain.games.plaga.gardens import Garden
from domain.games.plaga.state import State
from tapete import Table, Value


class PlagaSeat(Value, frozen=True):
    """How many `cards` a seat holds, and its `garden` in catalogue order."""

    cards: int
    garden: Garden


class PlagaTable(Table, frozen=True, tag="plaga"):
    """The table of PLAGA.

    `turn` is the seat to play, or `null` once the match is over; with `extra_play` it owes a card
    to Abono turbo. `deck` counts cards, and `compost` runs bottom to top. `hand` is in catalogue
    order, and `null` for a spectator.
    """

    turn: int | None
    extra_play: bool
    deck: int
    compost: Cards
    hand: Cards | None
    seats: tuple[PlagaSeat, ...]


def view(state: State, seat: int | None) -> PlagaTable:
    hand = None if seat is None else state.hands[seat]
    seats = tuple(map(PlagaSeat, map(len, state.hands), state.gardens))
    return PlagaTable(state.turn, state.extra_play, len(state.deck), state.compost, hand, seats)
