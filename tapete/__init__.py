"""Write a game for Tapete, check it, and play any installed game with no server.

Only the names in `__all__` are public. `docs/authors/python.md` describes each.
"""

from msgspec import Meta
from msgspec.structs import replace

from tapete._shadowing import own_domain as _own_domain

with _own_domain():
    from domain.fairness.chance import Chance
    from domain.masking import revealed, secret
    from domain.match.faults import GameFault
    from domain.reading import read_json
    from domain.refusals import IllegalMove, InvalidInput, Refusal, Rule
    from domain.rules import Draft, Event, Game, Move, NoOptions, Outcome, Sight, Table, Voice
    from domain.text import ShortText, clean_name
    from domain.values import Language, SeatNumber, Text, Value, Words, with_item, without_index
    from tapete._check import CheckFailed, check_game
    from tapete._offline import Bot, OfflineMatch

__all__ = [
    "Bot",
    "Chance",
    "CheckFailed",
    "Draft",
    "Event",
    "Game",
    "GameFault",
    "IllegalMove",
    "InvalidInput",
    "Language",
    "Meta",
    "Move",
    "NoOptions",
    "OfflineMatch",
    "Outcome",
    "Refusal",
    "Rule",
    "SeatNumber",
    "ShortText",
    "Sight",
    "Table",
    "Text",
    "Value",
    "Voice",
    "Words",
    "check_game",
    "clean_name",
    "read_json",
    "replace",
    "revealed",
    "secret",
    "with_item",
    "without_index",
]
