"""The cards' names and help, in Spanish and in English. The Spanish names are the printed ones."""

from domain.games.plaga.cards import CROPS, GOES_ON, PESTS, Card
from domain.games.plaga.gardens import CropState
from tapete import Words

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
    "bare": Words("Sin nada", "Bare"),
    "infested": Words("Con plaga", "Infested"),
    "protected": Words("Con remedio", "Protected"),
    "greenhouse": Words("Invernadero", "Greenhouse"),
}

_CROP = Words(
    "Se planta en tu huerto, si no lo tienes. Ganas al empezar tu turno con cuatro cultivos sanos.",
    "Plant it, if your garden lacks it. You win when your turn starts with four healthy crops.",
)
_MUTANTE = Words(
    "Un quinto cultivo, que no sustituye a otro. Le afectan todas las plagas y todos los remedios.",
    "A fifth crop, which stands in for no other. Every pest and every remedy goes on it.",
)
_PEST = Words(
    "Va sobre {} de un rival: lo infesta, le quita su remedio o, si ya tenía plaga, lo arranca.",
    "Goes on {} of a rival's: it infests it, strips its remedy or, as a second pest, uproots it.",
)
_REMEDY = Words(
    "Va sobre {} de tu huerto: lo cura, lo protege o, si ya tenía remedio, lo hace invernadero.",
    "Goes on {} of yours: it cures it, protects it or, as a second remedy, makes a greenhouse.",
)
_OWN_HELP: dict[Card, Words] = {
    "mutante": _MUTANTE,
    "urraca": Words(
        "Roba el remedio suelto de un cultivo rival y ponlo en uno tuyo al que le sirva.",
        "Steal the loose remedy from a rival's crop, for one of yours that it goes on.",
    ),
    "rebrote": Words(
        "De los cultivos del compost que te faltan, planta el que esté más arriba.",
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
        "Todas las plagas de tu huerto van al compost.",
        "All the pests in your garden go to the compost.",
    ),
    "trueque": Words(
        "Cambia un cultivo tuyo por uno rival, con lo que lleven. Ni invernaderos ni repetidos.",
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
        "Llévate un cultivo rival que te falte y no tenga remedio. Si tiene plaga, viene con él.",
        "Take a rival's crop that you lack and that has no remedy. Its pest, if any, comes along.",
    ),
    "tirachinas": Words(
        "Lanza la plaga de un cultivo tuyo a un cultivo rival al que le afecte.",
        "Fling the pest from one of your crops onto a rival's crop that it goes on.",
    ),
}


def help_for(card: Card) -> Words:
    if card in _OWN_HELP:
        return _OWN_HELP[card]
    if card in CROPS:
        return _CROP
    sentence, crops = _PEST if card in PESTS else _REMEDY, _goes_on(card)
    return Words(sentence.es.format(crops.es), sentence.en.format(crops.en))


def _goes_on(card: Card) -> Words:
    if GOES_ON[card] == CROPS:
        return Words("cualquier cultivo", "any crop")
    names = [NAMES[crop] for crop in GOES_ON[card]]
    return Words(
        f"un cultivo ({' o '.join(name.es for name in names)})",
        f"a crop ({' or '.join(name.en for name in names)})",
    )
