"""The Spanish deck of 40 cards, and which of them takes a trick."""

from collections.abc import Iterable, Sequence
from typing import Literal, get_args

from tapete import Value

Suit = Literal["oros", "copas", "espadas", "bastos"]
# From the weakest.
Rank = Literal[2, 4, 5, 6, 7, 10, 11, 12, 3, 1]

RANKS: tuple[Rank, ...] = get_args(Rank)
POINTS = {1: 11, 3: 10, 12: 4, 11: 3, 10: 2}


class Card(Value, frozen=True, forbid_unknown_fields=True):
    """A card, by the number printed on it: 10 is the jack, 11 the knight and 12 the king."""

    suit: Suit
    rank: Rank


Cards = tuple[Card, ...]
DECK: Cards = tuple(Card(suit, rank) for suit in get_args(Suit) for rank in RANKS)


def points(cards: Iterable[Card]) -> int:
    return sum(POINTS.get(card.rank, 0) for card in cards)


def best(trick: Sequence[Card], trumps: Suit) -> Card:
    led = trick[0].suit
    return max(
        trick, key=lambda card: (card.suit == trumps, card.suit == led, RANKS.index(card.rank))
    )
