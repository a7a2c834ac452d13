"""Where the cards lie."""

from collections.abc import Iterator

from tapete import SPANISH, NoOptions, Piece, Voice, Words, Zone
from tapete_brisca.cards import Cards, best
from tapete_brisca.rules import BriscaTable, Play


def layout(table: BriscaTable, voice: Voice[NoOptions]) -> Iterator[Zone]:
    hand = [SPANISH.card(each.suit, each.rank, moves=[Play(each)]) for each in table.hand or ()]
    for seat, (count, score) in enumerate(zip(table.held, table.scores, strict=True)):
        pieces = hand if seat == voice.you else [SPANISH.back(count)]
        yield Zone("hand", pieces, seat=seat, shape="hand")
        yield Zone("score", label=Words(f"{score} puntos", f"{score} points"), seat=seat)

    # A trick that is complete stays on the table until its winner leads again.
    trick, last = _played(table, table.trick, table.leader), _last_trick(table)
    yield Zone("trick", trick or last, shape="trick")

    trump, suit = table.trump, SPANISH.suits[table.trump.suit]
    if table.stock:
        yield Zone("trump", [SPANISH.card(trump.suit, trump.rank)], label=Words("Pinta", "Trumps"))
        stock = [SPANISH.back(table.stock - 1)]
        yield Zone("stock", stock, label=Words("Mazo", "Stock"), shape="pile")
    else:
        yield Zone("trump", label=Words(f"Pintan {suit.es}", f"Trumps: {suit.en}"))
    if trick and last:
        yield Zone("last", last, label=Words("Última baza", "Last trick"))


def _played(table: BriscaTable, cards: Cards, leader: int) -> list[Piece]:
    return [
        SPANISH.card(card.suit, card.rank, seat=place % len(table.held))
        for place, card in enumerate(cards, leader)
    ]


def _last_trick(table: BriscaTable) -> list[Piece]:
    if not (cards := table.last_trick):
        return []
    return _played(table, cards, table.leader - cards.index(best(cards, table.trump.suit)))
