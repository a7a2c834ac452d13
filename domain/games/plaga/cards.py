"""The 70 cards. Copies are interchangeable, so a card is only its id."""

from collections.abc import Iterable
from typing import Literal, TypeVar, get_args

Crop = Literal["tomate", "berenjena", "mazorca", "brocoli", "mutante"]
Pest = Literal["oruga", "escarabajo", "cuervo", "caracol", "langosta"]
Remedy = Literal[
    "remedio_tomate", "remedio_berenjena", "remedio_mazorca", "remedio_brocoli", "remedio_abuela"
]
Trick = Literal[
    "urraca",
    "rebrote",
    "cambio_de_cesta",
    "abono_turbo",
    "chaparron",
    "mariquitas",
    "trueque",
    "cambio_de_huerto",
    "vendaval",
    "carretilla",
    "tirachinas",
]
Card = Literal[Crop, Pest, Remedy, Trick]
Cards = tuple[Card, ...]
CardT = TypeVar("CardT", bound=Card)

CROPS: tuple[Crop, ...] = get_args(Crop)
PESTS: tuple[Pest, ...] = get_args(Pest)
REMEDIES: tuple[Remedy, ...] = get_args(Remedy)
TRICKS: tuple[Trick, ...] = get_args(Trick)

HAND_SIZE = 3
MOST_COMPOSTED = 3
CROPS_TO_HARVEST = 4

# In catalogue order.
COPIES: dict[Card, int] = {
    "tomate": 5,
    "berenjena": 5,
    "mazorca": 5,
    "brocoli": 5,
    "mutante": 2,
    "oruga": 3,
    "escarabajo": 3,
    "cuervo": 3,
    "caracol": 3,
    "langosta": 2,
    "remedio_tomate": 4,
    "remedio_berenjena": 4,
    "remedio_mazorca": 4,
    "remedio_brocoli": 4,
    "remedio_abuela": 2,
    "urraca": 1,
    "rebrote": 2,
    "cambio_de_cesta": 1,
    "abono_turbo": 2,
    "chaparron": 1,
    "mariquitas": 1,
    "trueque": 2,
    "cambio_de_huerto": 1,
    "vendaval": 1,
    "carretilla": 2,
    "tirachinas": 2,
}
ALL_CARDS: Cards = tuple(card for card, copies in COPIES.items() for _ in range(copies))
RANK: dict[Card, int] = {card: rank for rank, card in enumerate(COPIES)}

GOES_ON: dict[Card, tuple[Crop, ...]] = {
    "oruga": ("tomate", "mutante"),
    "escarabajo": ("berenjena", "mutante"),
    "cuervo": ("mazorca", "mutante"),
    "caracol": ("brocoli", "mutante"),
    "langosta": CROPS,
    "remedio_tomate": ("tomate", "mutante"),
    "remedio_berenjena": ("berenjena", "mutante"),
    "remedio_mazorca": ("mazorca", "mutante"),
    "remedio_brocoli": ("brocoli", "mutante"),
    "remedio_abuela": CROPS,
}


def in_order(cards: Iterable[CardT]) -> tuple[CardT, ...]:
    return tuple(sorted(cards, key=RANK.__getitem__))


def without(hand: Cards, cards: Cards) -> Cards:
    left = list(hand)
    for card in cards:
        left.remove(card)
    return tuple(left)
