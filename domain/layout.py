"""A table of cards: the zones and pieces that a game lays out, and what a view tells of them."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any, Literal, get_args
from urllib.parse import quote

from msgspec import Meta, Struct

from domain.forms import Offer
from domain.values import Language, Text, Value, said

ZoneShape = Literal["row", "hand", "pile", "trick"]


@dataclass(frozen=True)
class Piece:
    """A card or a token, or `count` that are alike."""

    words: Text
    picture: str | None = None
    _: KW_ONLY
    count: int = 1
    # The seat that put it there.
    seat: int | None = None
    # Those of them that are not legal now are passed over.
    moves: Iterable[Any] = ()
    # What it stands for among the items of a form.
    item: Any = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "moves", tuple(self.moves))
        if not all(isinstance(it, Struct) and it.__struct_config__.tag for it in self.moves):
            raise TypeError("a piece's `moves` are whole moves, as in `moves=[Play(card)]`")


@dataclass(frozen=True)
class Zone:
    """A place for pieces: at a `seat`, or in the middle. With none, it is just its `label`."""

    id: str
    pieces: Iterable[Piece] = ()
    _: KW_ONLY
    label: Text | None = None
    seat: int | None = None
    shape: ZoneShape = "row"

    def __post_init__(self) -> None:
        object.__setattr__(self, "pieces", tuple(self.pieces))
        if self.shape not in get_args(ZoneShape):
            raise ValueError(f"a zone's shape is one of {', '.join(get_args(ZoneShape))}")


class FormItem(Value, frozen=True):
    """The place of an item in a view: `forms[form].fields[field].items[item]`."""

    form: int
    field: int
    item: int


class LaidPiece(Value, frozen=True):
    """A card or a token, or `count` that are alike. `seat` is the one that put it there, if any.

    `moves` are the places in `legal_moves` that it leads to, and `items` what it is in the `forms`.
    """

    words: str
    picture: Annotated[str | None, Meta(description="A path on this server. It needs no token.")]
    count: int
    seat: int | None
    moves: tuple[int, ...]
    items: tuple[FormItem, ...]


class LaidZone(Value, frozen=True):
    """A place for pieces: at a `seat`, or in the middle. `id` and `seat` together tell it apart.

    A `row` shows every piece, and so does a `hand`, which its seat holds. A `pile` shows the last
    piece on top of the others. A `trick` has each piece in front of that piece's `seat`.
    """

    id: str
    seat: int | None
    shape: ZoneShape
    label: str | None
    pieces: tuple[LaidPiece, ...]


def laid_out(
    game_id: str, zones: Iterable[Zone], offer: Offer, language: Language
) -> tuple[LaidZone, ...]:
    # Of two cards that are alike, each stands for an item of its own.
    unclaimed = {
        (form, field): dict(enumerate(getattr(blank, "items", ())))
        for form, each in enumerate(offer.forms.values())
        for field, blank in enumerate(each.blanks.values())
    }

    def claimed(item: Any) -> Iterable[FormItem]:
        for (form, field), items in unclaimed.items():
            place = next((at for at, each in items.items() if each == item), None)
            if place is not None:
                del items[place]
                yield FormItem(form, field, place)

    def piece(each: Piece) -> LaidPiece:
        return LaidPiece(
            said(each.words, language),
            each.picture and f"/v1/games/{game_id}/pictures/{quote(each.picture)}",
            each.count,
            each.seat,
            _places(offer, each.moves),
            () if each.item is None else tuple(claimed(each.item)),
        )

    def zone(each: Zone) -> LaidZone:
        label = said(each.label, language) if each.label else None
        pieces = tuple(piece(one) for one in each.pieces if one.count > 0)
        return LaidZone(each.id, each.seat, each.shape, label, pieces)

    return tuple(map(zone, zones))


def _places(offer: Offer, moves: Iterable[Any]) -> tuple[int, ...]:
    return tuple(sorted({place for move in moves for place in offer.places_of(move)}))
