"""The table, the moves and the story, in Spanish and in English."""

from collections.abc import Iterator

from tapete import SPANISH, NoOptions, Text, Voice, Words
from tapete_brisca.cards import Card
from tapete_brisca.rules import BriscaEvent, BriscaTable, Drew, Play, Played, Shuffled, TrickTaken


def describe_table(table: BriscaTable, voice: Voice[NoOptions]) -> Iterator[Text]:
    trump = _named(voice, table.trump)
    yield Words(f"Triunfo: {trump}.", f"Trumps: {trump}.")
    # What a move depends on comes first, since a small screen shows only the first lines.
    for place, card in enumerate(table.trick, table.leader):
        name, played = voice.names[place % len(voice.names)], _named(voice, card)
        yield Words(f"{name} ha jugado: {played}.", f"{name} has played: {played}.")
    yield Words(f"Mazo: {table.stock} cartas.", f"Stock: {table.stock} cards.")
    for side in (0, 1):
        names, score = " + ".join(voice.names[side::2]), table.scores[side]
        yield Words(f"{names}: {score} puntos.", f"{names}: {score} points.")
    if last := _named(voice, *table.last_trick):
        name = voice.names[table.leader]
        yield Words(f"Última baza, de {name}: {last}.", f"Last trick, to {name}: {last}.")
    if hand := _named(voice, *table.hand or ()):
        yield Words(f"Tu mano: {hand}.", f"Your hand: {hand}.")


def describe_move(move: Play, table: BriscaTable, voice: Voice[NoOptions]) -> Text:
    card = _named(voice, move.card)
    return Words(f"Jugar {card}", f"Play the {card}")


def narrate(event: BriscaEvent, voice: Voice[NoOptions]) -> Text | None:
    if isinstance(event, Shuffled):
        card = _named(voice, event.trump)
        return Words(f"Pinta {card}.", f"The {card} is turned up for trumps.")
    name = voice.names[event.seat]
    match event:
        case Drew(card=Card() as drawn):
            card = _named(voice, drawn)
            return Words(f"{name} roba {card}.", f"{name} draws the {card}.")
        case Played():
            card = _named(voice, event.card)
            return Words(f"{name} juega {card}.", f"{name} plays the {card}.")
        case TrickTaken(points=points):
            return Words(
                f"{name} gana la baza: {points} puntos.",
                f"{name} takes the trick: {points} points.",
            )
    return None


def _named(voice: Voice[NoOptions], *cards: Card) -> str:
    return ", ".join(SPANISH.name(each.suit, each.rank).said_in(voice.language) for each in cards)
