"""A game's names are stored, and printed in the OpenAPI document."""

import re

import msgspec

from domain.match.commands import RECORDED_COMMANDS
from domain.match.events import MATCH_EVENTS
from domain.match.views import Update
from tests.conformance.games import GAMES, every_game


def tag(struct):
    return struct.__struct_config__.tag


def public_types(game):
    options = (game.options_type, game.options_summary_type)
    return (*game.move_types, *game.event_types, game.table_type, type(game.catalog), *options)


@every_game
def test_moves_and_events_are_tagged_with_their_game_and_documented(game):
    assert tag(game.table_type) == game.id
    for struct in (*game.move_types, *game.event_types):
        assert re.fullmatch(rf"{game.id}\.[a-z_]+", tag(struct))
        assert struct.__doc__


@every_game
def test_every_rule_has_a_code_and_a_sentence(game):
    for rule in game.rules:
        assert re.fullmatch("[a-z_]+", rule)
        assert rule.sentence.endswith(".")


def test_no_two_public_types_share_a_name():
    of_games = [struct for game in GAMES for struct in public_types(game)]

    _, schemas = msgspec.json.schema_components(
        [Update, *RECORDED_COMMANDS, *MATCH_EVENTS, *of_games]
    )

    # Where two names collide, msgspec falls back on their modules' paths.
    assert [name for name, schema in schemas.items() if name != schema["title"]] == []
