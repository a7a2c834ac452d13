"""Write a game for Tapete, check it, play it with no server, or `connect` to one.

Only the names in `__all__`, and the types in `tapete.shapes`, are public.
`docs/authors/python.md` and `docs/clients/libraries.md` describe each.
"""

import typing as _typing

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from tapete._shadowing import own_domain as _own_domain

with _own_domain():
    from domain.decks import FRENCH, SPANISH
    from domain.fairness.chance import Chance
    from domain.forms import Between, Form, OneOf, Some, Typed
    from domain.layout import Piece, Zone
    from domain.masking import revealed, secret
    from domain.match.faults import GameFault
    from domain.reading import read_json
    from domain.refusals import IllegalMove, InvalidInput, Refusal, Rule
    from domain.rules import Draft, Event, Game, Move, NoOptions, Outcome, Sight, Table, Voice
    from domain.text import ShortText, clean_name
    from domain.values import Language, SeatNumber, Text, Value, Words, with_item, without_index
    from tapete._check import CheckFailed, check_game
    from tapete._filling import fill
    from tapete._offline import Bot, OfflineMatch

if _typing.TYPE_CHECKING:
    from tapete._client import Client, FolderStore, Match, Problem, connect
else:

    def __getattr__(name):
        # Loaded only when asked for, since every game imports this package and needs no network.
        if name not in __all__:
            raise AttributeError(f"module 'tapete' has no attribute {name!r}")
        import tapete._client

        return getattr(tapete._client, name)


__all__ = [
    "FRENCH",
    "SPANISH",
    "UNSET",
    "Between",
    "Bot",
    "Chance",
    "CheckFailed",
    "Client",
    "Draft",
    "Event",
    "FolderStore",
    "Form",
    "Game",
    "GameFault",
    "IllegalMove",
    "InvalidInput",
    "Language",
    "Match",
    "Meta",
    "Move",
    "NoOptions",
    "OfflineMatch",
    "OneOf",
    "Outcome",
    "Piece",
    "Problem",
    "Refusal",
    "Rule",
    "SeatNumber",
    "ShortText",
    "Sight",
    "Some",
    "Table",
    "Text",
    "Typed",
    "UnsetType",
    "Value",
    "Voice",
    "Words",
    "Zone",
    "check_game",
    "clean_name",
    "connect",
    "fill",
    "read_json",
    "replace",
    "revealed",
    "secret",
    "with_item",
    "without_index",
]
