"""The two decks that Tapete draws itself, as pieces for a layout."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from domain.layout import Piece
from domain.values import Words


@dataclass(frozen=True)
class Deck:
    """Each method that gives a `Piece` passes its keywords on to that."""

    id: str
    suits: Mapping[str, Words]
    ranks: range
    figures: Mapping[int, Words]

    def name(self, suit: str, rank: int) -> Words:
        if suit not in self.suits or rank not in self.ranks:
            raise ValueError(
                f"the {self.id.title()} deck has no {rank!r} of {suit!r}: its suits are "
                f"{', '.join(self.suits)}, and its ranks 1 to {self.ranks[-1]}"
            )
        figure, of = self.figures.get(rank) or Words(str(rank), str(rank)), self.suits[suit]
        return Words(f"{figure.es} de {of.es}", f"{figure.en} of {of.en}")

    def card(self, suit: str, rank: int, **piece: Any) -> Piece:
        return Piece(self.name(suit, rank), f"{self.id}/{suit}-{rank}.svg", **piece)

    def joker(self, **piece: Any) -> Piece:
        return Piece(Words("Comodín", "Joker"), f"{self.id}/joker.svg", **piece)

    def back(self, count: int = 1, **piece: Any) -> Piece:
        words = Words("Carta boca abajo", "Face-down card")
        return Piece(words, f"{self.id}/back.svg", count=count, **piece)

    @property
    def pictures(self) -> set[str]:
        cards = (self.card(suit, rank) for suit in self.suits for rank in self.ranks)
        return {str(piece.picture) for piece in (*cards, self.joker(), self.back())}


_ACE, _KING = Words("As", "Ace"), Words("Rey", "King")

SPANISH = Deck(
    "spanish",
    {
        "oros": Words("oros", "Coins"),
        "copas": Words("copas", "Cups"),
        "espadas": Words("espadas", "Swords"),
        "bastos": Words("bastos", "Clubs"),
    },
    range(1, 13),
    {1: _ACE, 10: Words("Sota", "Jack"), 11: Words("Caballo", "Knight"), 12: _KING},
)
FRENCH = Deck(
    "french",
    {
        "clubs": Words("tréboles", "Clubs"),
        "diamonds": Words("diamantes", "Diamonds"),
        "hearts": Words("corazones", "Hearts"),
        "spades": Words("picas", "Spades"),
    },
    range(1, 14),
    {1: _ACE, 11: Words("Jota", "Jack"), 12: Words("Reina", "Queen"), 13: _KING},
)
