"""The table, the moves and the story, in Spanish and in English."""

from collections.abc import Iterator

from tapete import SPANISH, NoOptions, Text, Voice, Words, Zone
from tapete_mentiroso.rules import (
    Believe,
    Believed,
    Call,
    Called,
    Cards,
    Laid,
    Lay,
    Led,
    MentirosoEvent,
    MentirosoMove,
    MentirosoTable,
    PileTaken,
    PutAway,
    Rank,
)

_RANKS = {
    1: (Words("as", "ace"), Words("ases", "aces")),
    2: (Words("dos", "two"), Words("doses", "twos")),
    3: (Words("tres", "three"), Words("treses", "threes")),
    4: (Words("cuatro", "four"), Words("cuatros", "fours")),
    5: (Words("cinco", "five"), Words("cincos", "fives")),
    6: (Words("seis", "six"), Words("seises", "sixes")),
    7: (Words("siete", "seven"), Words("sietes", "sevens")),
    10: (Words("sota", "jack"), Words("sotas", "jacks")),
    11: (Words("caballo", "knight"), Words("caballos", "knights")),
    12: (Words("rey", "king"), Words("reyes", "kings")),
}


def layout(table: MentirosoTable, voice: Voice[NoOptions]) -> Iterator[Zone]:
    for seat, count in enumerate(table.held):
        hand = [SPANISH.card(each.suit, each.rank, item=each) for each in table.hand or ()]
        pieces = hand if seat == voice.you else [SPANISH.back(count)]
        yield Zone("hand", pieces, seat=seat, shape="hand")
    name = voice.names[table.turn]
    if table.claimed and table.rank:
        claim = f"{name}: {_so_many(table.claimed, table.rank, voice)}"
        yield Zone("claim", [SPANISH.back(seat=table.turn)] * table.claimed, label=claim)
    if table.pile and table.rank:
        label = _plural(table.rank, voice).capitalize()
        yield Zone("pile", [SPANISH.back(table.pile)], label=label, shape="pile")
    if shown := table.showdown:
        cards = [SPANISH.card(each.suit, each.rank) for each in shown.cards]
        claim = _so_many(len(cards), shown.rank, voice)
        true = all(each.rank == shown.rank for each in shown.cards)
        verdict = Words("verdad", "true") if true else Words("mentira", "a lie")
        yield Zone("showdown", cards, label=f"{claim}: {verdict.said_in(voice.language)}")
    if not table.rank and all(table.held):
        yield Zone("lead", label=Words(f"Sale {name}", f"{name} leads"))
    if table.out:
        yield Zone("out", label=_out(table, voice))


def describe_table(table: MentirosoTable, voice: Voice[NoOptions]) -> Iterator[Text]:
    if table.claimed and table.rank:
        name, claim = voice.names[table.turn], _so_many(table.claimed, table.rank, voice)
        yield Words(f"{name} dice: {claim}.", f"{name} claims: {claim}.")
    if table.pile and table.rank:
        pile = _so_many(table.pile, table.rank, voice)
        yield Words(f"Montón: {pile}, según dicen.", f"Pile: {pile}, they say.")
    if table.out:
        yield _out(table, voice)
    for name, count in zip(voice.names, table.held, strict=True):
        yield Words(f"Cartas de {name}: {count}.", f"Cards of {name}: {count}.")
    if hand := _named(table.hand or (), voice):
        yield Words(f"Tu mano: {hand}.", f"Your hand: {hand}.")


def describe_move(move: MentirosoMove, table: MentirosoTable, voice: Voice[NoOptions]) -> Text:
    match move:
        case Believe():
            return Words("Me lo creo", "I believe it")
        case Call():
            return Words("¡Mentira!", "Liar!")
        case Lay(cards, rank):
            laid, claim = _named(cards, voice), _so_many(len(cards), rank, voice)
            return Words(f"Echar {laid} como {claim}", f"Lay the {laid} as {claim}")


def describe_form(move: MentirosoMove, table: MentirosoTable, voice: Voice[NoOptions]) -> Text:
    if not table.rank:
        return Words("Echar", "Lay them")
    ranks = _plural(table.rank, voice)
    return Words(f"Echar como {ranks}", f"Lay them as {ranks}")


def narrate(event: MentirosoEvent, voice: Voice[NoOptions]) -> Text | None:
    name = voice.names[event.seat]
    match event:
        case Led():
            return Words(f"Sale {name}.", f"{name} leads.")
        case Laid(count=count, rank=rank):
            claim = _so_many(count, rank, voice)
            return Words(f"{name} dice que echa {claim}.", f"{name} claims {claim}.")
        case Called(cards=cards, lie=lie):
            shown = _named(cards, voice)
            es, en = ("y acierta", "rightly") if lie else ("y falla", "wrongly")
            return Words(f"{name} lo desmiente, {es}: {shown}.", f"{name} calls it, {en}: {shown}.")
        case PileTaken(count=count):
            return Words(
                f"{name} se lleva el montón ({count}).", f"{name} takes the pile ({count})."
            )
        case PutAway(rank=rank):
            four = _so_many(4, rank, voice)
            return Words(f"{name} descarta {four}.", f"{name} puts {four} away.")
        case Believed():
            return Words(f"{name} se lo cree.", f"{name} believes it.")
    return None


def _out(table: MentirosoTable, voice: Voice[NoOptions]) -> Words:
    ranks = ", ".join(_plural(rank, voice) for rank in table.out)
    return Words(f"Fuera: {ranks}", f"Out: {ranks}")


def _plural(rank: Rank, voice: Voice[NoOptions]) -> str:
    return _RANKS[rank][1].said_in(voice.language)


def _so_many(count: int, rank: Rank, voice: Voice[NoOptions]) -> str:
    return f"{count} {_RANKS[rank][count > 1].said_in(voice.language)}"


def _named(cards: Cards, voice: Voice[NoOptions]) -> str:
    return ", ".join(SPANISH.name(each.suit, each.rank).said_in(voice.language) for each in cards)
