"""The cards' names and help, in Spanish and in English. The Spanish names are the printed ones."""

from collections.abc import Iterable

from domain.games.plaga.cards import CROPS, GOES_ON, PESTS, Card
from domain.games.plaga.gardens import CropState
from tapete import Language, Words

NAMES: dict[Card, Words] = {
    "tomate": Words("Tomate", "Tomato"),
    "berenjena": Words("Berenjena", "Aubergine"),
    "mazorca": Words("Mazorca", "Corn"),
    "brocoli": Words("Brócoli", "Broccoli"),
    "mutante": Words("Mutante", "Mutant"),
    "oruga": Words("Oruga", "Caterpillar"),
    "escarabajo": Words("Escarabajo", "Beetle"),
    "cuervo": Words("Cuervo", "Crow"),
    "caracol": Words("Caracol", "Snail"),
    "langosta": Words("Langosta", "Locust"),
    "remedio_tomate": Words("Remedio del tomate", "Tomato remedy"),
    "remedio_berenjena": Words("Remedio de la berenjena", "Aubergine remedy"),
    "remedio_mazorca": Words("Remedio de la mazorca", "Corn remedy"),
    "remedio_brocoli": Words("Remedio del brócoli", "Broccoli remedy"),
    "remedio_abuela": Words("Remedio de la abuela", "Grandma's remedy"),
    "urraca": Words("Urraca", "Magpie"),
    "rebrote": Words("Rebrote", "Regrowth"),
    "cambio_de_cesta": Words("Cambio de cesta", "Basket swap"),
    "abono_turbo": Words("Abono turbo", "Turbo fertiliser"),
    "chaparron": Words("Chaparrón", "Downpour"),
    "mariquitas": Words("Mariquitas", "Ladybirds"),
    "trueque": Words("Trueque", "Barter"),
    "cambio_de_huerto": Words("Cambio de huerto", "Garden swap"),
    "vendaval": Words("Vendaval", "Gale"),
    "carretilla": Words("Carretilla", "Wheelbarrow"),
    "tirachinas": Words("Tirachinas", "Slingshot"),
}

STATE_NAMES: dict[CropState, Words] = {
    "bare": Words("Sana", "Bare"),
    "infested": Words("Plagada", "Infested"),
    "protected": Words("Protegida", "Protected"),
    "greenhouse": Words("Invernadero", "Greenhouse"),
}

_CROP = Words(
    "Plántala en tu huerto, si te falta. Ganas si empiezas tu turno con cuatro sin bichos.",
    "Plant it, if your garden lacks it. You win when your turn starts with four healthy crops.",
)
_MUTANTE = Words(
    "Una quinta hortaliza, que no sustituye a otra. Le afectan todos los bichos y remedios.",
    "A fifth crop, which stands in for no other. Every pest and every remedy goes on it.",
)
_PEST = Words(
    "Va sobre {} de un rival: la deja plagada, le quita el remedio o, si tenía bicho, la arranca.",
    "Goes on {} of a rival's: it infests it, strips its remedy or, as a second pest, uproots it.",
)
_REMEDY = Words(
    "Va sobre {} de tu huerto: la cura, la protege o, si ya tenía remedio, la hace invernadero.",
    "Goes on {} of yours: it cures it, protects it or, as a second remedy, makes a greenhouse.",
)
_OWN_HELP: dict[Card, Words] = {
    "mutante": _MUTANTE,
    "urraca": Words(
        "Roba el remedio suelto de una hortaliza rival y ponlo en una tuya a la que le sirva.",
        "Steal the loose remedy from a rival's crop, for one of yours that it goes on.",
    ),
    "rebrote": Words(
        "De las hortalizas del compost que te faltan, planta la que esté más arriba.",
        "Of the crops in the compost that you lack, plant the one nearest the top.",
    ),
    "cambio_de_cesta": Words(
        "Cambia las cartas que te quedan por la mano de un rival.",
        "Swap the cards that you have left for a rival's hand.",
    ),
    "abono_turbo": Words(
        "Roba dos cartas y vuelve a jugar.",
        "Draw two cards, then play again.",
    ),
    "chaparron": Words(
        "Todos los remedios sueltos van al compost, también los tuyos. Los invernaderos se salvan.",
        "All loose remedies go to the compost, yours as well. Greenhouses are spared.",
    ),
    "mariquitas": Words(
        "Todos los bichos de tu huerto van al compost.",
        "All the pests in your garden go to the compost.",
    ),
    "trueque": Words(
        "Cambia una hortaliza tuya por una rival, con lo que lleven. Ni invernaderos ni repetidas.",
        "Swap a crop of yours for a rival's, with what they carry. No greenhouses, no duplicates.",
    ),
    "cambio_de_huerto": Words(
        "Cambia todo tu huerto por el de un rival, invernaderos incluidos.",
        "Swap your whole garden for a rival's, greenhouses and all.",
    ),
    "vendaval": Words(
        "Todos tus rivales tiran su mano al compost y roban tres cartas.",
        "All your rivals compost their hands and draw three cards.",
    ),
    "carretilla": Words(
        "Llévate una hortaliza rival que te falte y no tenga remedio. Si tiene bicho, va con ella.",
        "Take a rival's crop that you lack and that has no remedy. Its pest, if any, comes along.",
    ),
    "tirachinas": Words(
        "Lanza el bicho de una hortaliza tuya a una hortaliza rival a la que le afecte.",
        "Fling the pest from one of your crops onto a rival's crop that it goes on.",
    ),
}


def listed(cards: Iterable[Card], language: Language) -> str:
    names = [NAMES[card] for card in cards] or [Words("nada", "nothing")]
    *others, last = (name.said_in(language) for name in names)
    return ", ".join(others) + Words(" y ", " and ").said_in(language) + last if others else last


def help_for(card: Card) -> Words:
    if card in _OWN_HELP:
        return _OWN_HELP[card]
    if card in CROPS:
        return _CROP
    sentence, crops = _PEST if card in PESTS else _REMEDY, _goes_on(card)
    return Words(sentence.es.format(crops.es), sentence.en.format(crops.en))


def _goes_on(card: Card) -> Words:
    if GOES_ON[card] == CROPS:
        return Words("cualquier hortaliza", "any crop")
    names = [NAMES[crop] for crop in GOES_ON[card]]
    return Words(
        f"una hortaliza ({' o '.join(name.es for name in names)})",
        f"a crop ({' or '.join(name.en for name in names)})",
    )
