"""A table and its moves in words, which is all that a chat bot needs to play."""

from collections.abc import Iterator

from domain.games.plaga.cards import Card
from domain.games.plaga.gardens import Plot
from domain.games.plaga.moves import CompostCards, PlagaMove
from domain.games.plaga.view import PlagaTable
from domain.games.plaga.wording import NAMES, STATE_NAMES, listed
from tapete import Language, NoOptions, Voice, Words

_PLANT = Words("Plantar {card}", "Plant {card}")
_PEST = Words("Soltar {card} en {theirs} de {rival}", "Send the {card} at {rival}'s {theirs}")
_REMEDY = Words("Poner {card} en tu {own}", "Put {card} on your {own}")
_TRICKS: dict[Card, Words] = {
    "urraca": Words(
        "{card}: pasar el remedio de {theirs} de {rival} a tu {own}",
        "{card}: move the remedy on {rival}'s {theirs} to your {own}",
    ),
    "rebrote": Words(
        "{card}: plantar una hortaliza del compost", "{card}: regrow a composted crop"
    ),
    "cambio_de_cesta": Words(
        "{card}: cambiar tu mano por la de {rival}", "{card}: swap hands with {rival}"
    ),
    "abono_turbo": Words(
        "{card}: robar dos cartas y volver a jugar", "{card}: draw two cards and play again"
    ),
    "chaparron": Words(
        "{card}: tirar todos los remedios sueltos", "{card}: wash away all loose remedies"
    ),
    "mariquitas": Words("{card}: limpiar tu huerto de bichos", "{card}: rid your garden of pests"),
    "trueque": Words(
        "{card}: cambiar tu {own} por {theirs} de {rival}",
        "{card}: trade your {own} for {rival}'s {theirs}",
    ),
    "cambio_de_huerto": Words(
        "{card}: cambiar tu huerto por el de {rival}", "{card}: swap gardens with {rival}"
    ),
    "vendaval": Words(
        "{card}: volar las manos de tus rivales", "{card}: blow away your rivals' hands"
    ),
    "carretilla": Words("{card}: llevarte {theirs} de {rival}", "{card}: take {rival}'s {theirs}"),
    "tirachinas": Words(
        "{card}: lanzar el bicho de tu {own} a {theirs} de {rival}",
        "{card}: fling the pest from your {own} at {rival}'s {theirs}",
    ),
}


def describe_table(table: PlagaTable, voice: Voice[NoOptions]) -> Iterator[Words | str]:
    language = voice.language
    yield Words("Mazo: ", "Deck: ").said_in(language) + f"{_count(table.deck, language)}."
    if table.compost:
        count, top = _count(len(table.compost), language), NAMES[table.compost[-1]]
        yield Words(
            f"Compost: {count}, con {top.es} encima.", f"Compost: {count}, {top.en} on top."
        )
    for name, seat in zip(voice.names, table.seats, strict=True):
        garden = ", ".join(_plot(plot, language) for plot in seat.garden)
        yield f"{name}: {garden or Words('huerto vacío', 'empty garden').said_in(language)}."
    if table.hand is not None:
        hand = listed(table.hand, language)
        yield Words(f"Tu mano: {hand}.", f"Your hand: {hand}.")
    if table.turn is not None:
        name = voice.names[table.turn]
        if table.extra_play:
            yield Words(f"{name} vuelve a jugar.", f"{name} plays again.")
        else:
            yield Words(f"Turno de {name}.", f"It is {name}'s turn.")


def describe_move(move: PlagaMove, table: PlagaTable, voice: Voice[NoOptions]) -> Words | str:
    language = voice.language
    if isinstance(move, CompostCards):
        cards = listed(move.cards, language)
        return Words(f"Tirar al compost {cards}", f"Compost {cards}")
    growing = _PEST if move.rival_crop else _REMEDY if move.own_crop else _PLANT
    sentence = _TRICKS.get(move.card, growing).said_in(language)
    return sentence.format(
        card=NAMES[move.card].said_in(language),
        rival=None if move.rival is None else voice.names[move.rival],
        theirs=move.rival_crop and NAMES[move.rival_crop].said_in(language),
        own=move.own_crop and NAMES[move.own_crop].said_in(language),
    )


def _plot(plot: Plot, language: Language) -> str:
    name = NAMES[plot.crop].said_in(language)
    if plot.state == "bare":
        return name
    state = STATE_NAMES[plot.state].said_in(language).lower()
    # What lies on it matters: Urraca and Tirachinas move that very card.
    on_it = "" if plot.state == "greenhouse" else f": {listed(plot.covering, language)}"
    return f"{name} ({state}{on_it})"


def _count(cards: int, language: Language) -> str:
    return f"{cards} {Words('carta', 'card').said_in(language)}{'' if cards == 1 else 's'}"
