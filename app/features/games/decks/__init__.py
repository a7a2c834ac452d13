"""The Spanish and French decks as SVG, laid out from the drawings in this folder.

The card gives a drawing its outline, its suit's colour as `currentColor` and its suit as `#suit`.
A suit is drawn 100 units tall around the origin, and the rest where it goes on the card.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from importlib.resources import files

INK = "#33261c"
PAPER = "#fffaee"
SPANISH = {"oros": "#b87400", "copas": "#cf2f27", "espadas": "#2468bd", "bastos": "#2f8232"}
# Four colours, of which two still pass for red and two for black.
FRENCH = {"clubs": "#17603c", "diamonds": "#e65c0a", "hearts": "#cc1f36", "spades": "#272c48"}

# Strokes rather than text, so that an index is as wide on every device.
GLYPHS = {
    "1": "M-10 9 2 0V46M-10 46H13",
    "2": "M-13 11C-12-4 13-4 13 12 13 24-8 32-13 46H13",
    "3": "M-12 6C-5-4 12-1 12 11Q12 21-1 22 13 22 13 34C13 48-7 50-13 39",
    "4": "M8 46V0L-15 33H15",
    "5": "M11 0H-9L-11 21C0 13 13 19 13 32 13 48-6 50-13 40",
    "6": "M8 0Q-13 6-13 32a13 14 0 0 0 26 0 13 14 0 0 0-26 0",
    "7": "M-13 0H13Q0 20-4 46",
    "8": "M0 21a11 10.5 0 0 1 0-21 11 10.5 0 0 1 0 21 13 12.5 0 0 0 0 25 13 12.5 0 0 0 0-25",
    "9": "M-8 46Q13 40 13 14a13 14 0 0 0-26 0 13 14 0 0 0 26 0",
    "10": "M-20 5-15 0V46M-1 12C-1-4 18-4 18 12V34C18 50-1 50-1 34Z",
    "11": "M-18 7-9 0V46M6 7 15 0V46",
    "12": "M-20 5-15 0V46M-1 9C0-3 18-4 18 11 18 24 1 32-1 46H18",
    "A": "M-15 46 0 0 15 46M-10 33H10",
    "J": "M-1 0H11V33C11 50-12 50-13 35",
    "Q": "M-14 16C-14-5 14-5 14 16V29C14 50-14 50-14 29ZM3 33 17 48",
    "K": "M-12 0V46M13 0-12 27M-3 19 14 46",
}

# By rank, the scale of the pips and how many are in the row at each height.
Layouts = dict[int, tuple[float, dict[int, int]]]
FRENCH_PIPS: Layouts = {
    1: (0.8, {150: 1}),
    2: (0.58, {80: 1, 220: 1}),
    3: (0.56, {66: 1, 150: 1, 234: 1}),
    4: (0.35, {70: 2, 230: 2}),
    5: (0.35, {70: 2, 150: 1, 230: 2}),
    6: (0.35, {62: 2, 150: 2, 238: 2}),
    7: (0.35, {58: 2, 104: 1, 150: 2, 242: 2}),
    8: (0.35, {58: 2, 104: 1, 150: 2, 196: 1, 242: 2}),
    9: (0.34, {42: 2, 112: 2, 150: 1, 188: 2, 258: 2}),
    10: (0.33, {42: 2, 78: 1, 114: 2, 186: 2, 222: 1, 258: 2}),
}
ROUND_PIPS: Layouts = {
    1: (1.04, {150: 1}),
    2: (0.88, {84: 1, 216: 1}),
    3: (0.72, {62: 1, 150: 1, 238: 1}),
    4: (0.54, {80: 2, 220: 2}),
    5: (0.54, {68: 2, 150: 1, 232: 2}),
    6: (0.52, {66: 2, 150: 2, 234: 2}),
    7: (0.48, {48: 2, 100: 1, 152: 2, 240: 2}),
    8: (0.48, {44: 2, 112: 2, 188: 2, 256: 2}),
    9: (0.46, {42: 2, 98: 2, 150: 1, 202: 2, 258: 2}),
}
LONG_PIPS: Layouts = {
    1: (2.4, {150: 1}),
    2: (1.3, {82: 1, 218: 1}),
    3: (1.25, {84: 2, 216: 1}),
    4: (1.2, {84: 2, 216: 2}),
    5: (0.86, {60: 2, 150: 1, 240: 2}),
    6: (1, {80: 3, 220: 3}),
    7: (0.84, {60: 3, 150: 1, 240: 3}),
    8: (0.84, {60: 3, 150: 2, 240: 3}),
    9: (0.84, {60: 3, 150: 3, 240: 3}),
}


def _part(name: str) -> str:
    """What is inside a drawing's root element, whose tags have a line each."""
    lines = files(__name__).joinpath(f"{name}.svg").read_text("utf-8").splitlines()
    return "".join(line.strip() for line in lines[1:-1] if "<!--" not in line)


def _card(body: str, colour: str = INK) -> str:
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 300" width="200" height="300" '
        f'color="{colour}" stroke="{INK}" stroke-width="2.4" '
        'stroke-linecap="round" stroke-linejoin="round">'
        f'<rect x="1" y="1" width="198" height="298" rx="14" fill="{PAPER}" stroke="#8d7c62" '
        f'stroke-width="2"/>{body}</svg>'
    )


def _suit(scale: float, x: int, y: int, turn: int = 0) -> str:
    return f'<use href="#suit" transform="translate({x} {y}) rotate({turn}) scale({scale})"/>'


def _row(count: int, centre: int, step: int) -> list[int]:
    return [centre + step * (2 * n + 1 - count) // 2 for n in range(count)]


def _spanish_pips(scale: float, rows: dict[int, int]) -> Iterator[str]:
    for y, count in rows.items():
        # A row beside an index moves away from it, which leaves room for larger pips.
        centre = 128 if y < 130 else 72 if y > 170 else 100
        for x in _row(count, centre, 58 if count == 2 else 39):
            yield _suit(scale, x, y)


def _french_pips(scale: float, rows: dict[int, int]) -> Iterator[str]:
    for y, count in rows.items():
        for x in _row(count, 100, 38):
            yield _suit(scale, x, y, 180 if y > 150 else 0)


def _group(name: str, *parts: str) -> str:
    return f'<g id="{name}">{"".join(parts)}</g>'


def _both_ways(name: str, body: str) -> str:
    return _group(name, body) + f'<use href="#{name}" transform="rotate(180 100 150)"/>'


def _index(glyph: str, x: int, sign: str) -> str:
    rank = (
        f'<path d="{GLYPHS[glyph]}" transform="translate({x} 20)" '
        'fill="none" stroke="currentColor" stroke-width="9.5"/>'
    )
    return _both_ways("index", sign + rank)


def _face(suit: str, colour: str, body: str) -> str:
    return _card(f"<defs>{_group('suit', _part(suit))}</defs>{body}", colour)


def _frame(breaks: int) -> str:
    """The breaks, or "pintas", tell a Spanish suit from the card's edge."""
    gaps = "".join(f"H{109 - 15 * breaks + 30 * n}m12 0" for n in range(breaks))
    line = f'<path d="M7 150V16q0-9 9-9{gaps}H184q9 0 9 9V150" fill="none" stroke="currentColor"/>'
    return _both_ways("frame", line)


def _spanish(suit: str, rank: int) -> str:
    long = suit in ("espadas", "bastos")
    if figure := {10: "sota", 11: "caballo", 12: "rey"}.get(rank):
        held = _suit(1.1, 161, 72) if long else _suit(0.56, 163, 79)
        body = f'<g transform="translate(-5)">{held}{_part(f"spanish/{figure}")}</g>'
    else:
        body = _part("spanish/ribbon" if long else "spanish/wreath") if rank == 1 else ""
        body += _group("pips", *_spanish_pips(*(LONG_PIPS if long else ROUND_PIPS)[rank]))
    sign = _suit(0.54, 35, 99, 45) if long else _suit(0.38, 35, 97)
    index = _index(str(rank), 37 if figure else 35, _part("spanish/corner") + sign)
    return _face(f"spanish/{suit}", SPANISH[suit], _frame([*SPANISH].index(suit)) + index + body)


def _french(suit: str, rank: int) -> str:
    if figure := {11: "jack", 12: "queen", 13: "king"}.get(rank):
        half = _both_ways("half", _part(f"french/{figure}"))
        body = _part("french/court") + half + _part("french/sash")
    else:
        body = _part("french/rosette" if rank == 1 else "french/panel")
        body += _group("pips", *_french_pips(*FRENCH_PIPS[rank]))
    glyph = {1: "A", 11: "J", 12: "Q", 13: "K"}.get(rank, str(rank))
    return _face(f"french/{suit}", FRENCH[suit], body + _index(glyph, 32, _suit(0.4, 32, 98)))


CARDS: Mapping[str, Callable[[], str]] = {
    **{f"spanish/{s}-{n}.svg": partial(_spanish, s, n) for s in SPANISH for n in range(1, 13)},
    "spanish/joker.svg": lambda: _card(_frame(0) + _part("joker"), "#b02a6b"),
    "spanish/back.svg": lambda: _card(_part("spanish/back")),
    **{f"french/{s}-{n}.svg": partial(_french, s, n) for s in FRENCH for n in range(1, 14)},
    "french/joker.svg": lambda: _card(_part("joker"), "#70409f"),
    "french/back.svg": lambda: _card(_part("french/back")),
}
