"""A table and its moves in words, which is all that a chat bot needs to play."""

from collections.abc import Iterator

from domain.games.cazador.deck import (
    ANSWERS,
    STATS,
    BoostFunction,
    CazadorDeck,
    RerollFunction,
    RescueFunction,
    SubstituteFunction,
    WeakenFunction,
)
from domain.games.cazador.help import card_help, nature_name, stat_name
from domain.games.cazador.moves import Attack, CazadorMove, Defend, UseRompepelotas
from domain.games.cazador.natures import asks_for_natures
from domain.games.cazador.options import CazadorOptions, deck_of
from domain.games.cazador.state import in_duel, rival
from domain.games.cazador.view import CazadorSeat, CazadorTable
from tapete import Language, Text, Voice, Words


def describe_table(table: CazadorTable, voice: Voice[CazadorOptions]) -> Iterator[Text]:
    deck, language = deck_of(voice.options), voice.language
    if table.attacker is not None:
        name = voice.names[table.attacker]
        if table.stat is None:
            yield Words(f"{name} elige su ataque.", f"{name} is choosing an attack.")
        else:
            stat, answer = (stat_name(each, language) for each in (table.stat, ANSWERS[table.stat]))
            yield Words(
                f"{name} ataca con {stat} contra {answer}.",
                f"{name} attacks with {stat} against {answer}.",
            )
    for name, seat in zip(voice.names, table.seats, strict=True):
        yield from _side(name, seat, deck, language)
    if table.defeated:
        names = ", ".join(_named(table.defeated, deck, language))
        yield Words(f"Derrotados: {names}.", f"Defeated: {names}.")
    for card in map(deck.card, table.hand or ()):
        text = card_help(card, language)
        yield Words(f"Tienes {card.name}: {text}", f"You hold {card.name}: {text}")


def _side(name: str, seat: CazadorSeat, deck: CazadorDeck, language: Language) -> Iterator[Text]:
    yield Words(
        f"{name}: {seat.pile} en la pila, {seat.cards} ROMPEPELOTAS, victorias: {seat.defeats}.",
        f"{name}: {seat.pile} in the pile, {seat.cards} ROMPEPELOTAS, duels won: {seat.defeats}.",
    )
    if fighter := seat.fighter:
        (who,) = _named((fighter.id,), deck, language)
        values = ", ".join(f"{stat_name(stat, language)} {fighter.value(stat)}" for stat in STATS)
        yield Words(f"{name} pelea con {who}: {values}.", f"{name} fights with {who}: {values}.")
    if seat.dice:
        dice, power = ", ".join(map(str, seat.dice)), max(seat.dice)
        yield Words(
            f"Dados de {name}: {dice} (poder {power}).", f"{name}'s dice: {dice} (power {power})."
        )


def _named(characters: tuple[str, ...], deck: CazadorDeck, language: Language) -> list[str]:
    """With their natures, where a card may ask for one."""
    printed = map(deck.character, characters)
    if not asks_for_natures(deck):
        return [each.name for each in printed]
    return [f"{each.name} ({nature_name(each.nature, language)})" for each in printed]


def describe_move(move: CazadorMove, table: CazadorTable, voice: Voice[CazadorOptions]) -> Text:
    deck, language = deck_of(voice.options), voice.language
    if isinstance(move, UseRompepelotas):
        card, effect = deck.card(move.card).name, _effect(move, deck, language).said_in(language)
        return Words(f"Usar {card}: {effect}", f"Use {card}: {effect}")
    attacker = in_duel(table.attacker)
    attacking, defending = (in_duel(table.seats[at].fighter) for at in (attacker, rival(attacker)))
    if not isinstance(move, Attack | Defend):
        return Words("Pasar", "Pass")
    stat = move.stat if isinstance(move, Attack) else in_duel(table.stat)
    attack = f"{stat_name(stat, language)} {attacking.value(stat)}"
    answer = f"{stat_name(ANSWERS[stat], language)} {defending.value(ANSWERS[stat])}"
    if isinstance(move, Defend):
        return Words(f"Defenderte con {answer}", f"Defend with {answer}")
    return Words(f"Atacar con {attack} contra {answer}", f"Attack with {attack} against {answer}")


def _effect(use: UseRompepelotas, deck: CazadorDeck, language: Language) -> Words:
    match deck.card(use.card).functions[use.function]:
        case BoostFunction(amount, stat):
            name = stat_name(stat, language)
            return Words(f"tu luchador suma {amount} en {name}", f"gain {amount} in {name}")
        case WeakenFunction(amount, stat):
            name = stat_name(stat, language)
            return Words(
                f"el rival resta {amount} en {name}", f"the rival loses {amount} in {name}"
            )
        case RerollFunction("own"):
            return Words("volver a tirar tus dados", "roll your dice again")
        case RerollFunction():
            return Words("el rival vuelve a tirar", "the rival rolls again")
        case RescueFunction():
            name = deck.character(in_duel(use.character)).name
            return Words(f"rescatar a {name}", f"rescue {name}")
        case SubstituteFunction():
            return Words("cambiar de luchador", "change your fighter")
        case _:
            return Words("empatar el duelo", "end the duel in a tie")
