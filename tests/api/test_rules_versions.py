"""A node restarts with newer rules, while a match is being played by the older."""

from dataclasses import replace

import pytest

from domain.games.plaga import PLAGA, PLAGA_1
from domain.games.plaga.cards import Card
from domain.games.plaga.moves import CompostCards, PlayCard
from domain.registry import GameRegistry
from domain.rules import Move
from tests.api.helpers import next_view, on_turn, refused_for
from tests.api.nodes import Clock, Node
from tests.support.api import ok, problem

pytestmark = pytest.mark.slow


class NewTag(Move, frozen=True, tag="plaga.discard"):
    """Composts one card."""

    card: Card


class SameTag(Move, frozen=True, tag="plaga.compost"):
    """Composts one card."""

    card: Card


def next_rules(one_card):
    """PLAGA, with `one_card` in the place of `CompostCards`."""

    def decide(draft, seat, move):
        PLAGA.decide(draft, seat, CompostCards((move.card,)) if type(move) is one_card else move)

    def legal_moves(state, seat):
        return [
            one_card(move.cards[0]) if type(move) is CompostCards else move
            for move in PLAGA.legal_moves(state, seat)
            if type(move) is PlayCard or len(move.cards) == 1
        ]

    return replace(
        PLAGA,
        rules_version=PLAGA.rules_version + 1,
        move_types=(PlayCard, one_card),
        decide=decide,
        legal_moves=legal_moves,
    )


class Upgrade:
    """`old` was begun before the restart. The players sit in the same order in every match."""

    def __init__(self, node, players, old, tag):
        self.node, self.old, self.tag = node, old, tag
        self.players = [player.via(node) for player in players]

    def compost(self, match, *, the_new_way):
        mover = on_turn(self.node.view(match), *self.players)[0]
        card = mover.view(match)["table"]["hand"][0]
        if the_new_way:
            return mover.send(match, {"type": self.tag, "card": card})
        return mover.send(match, {"type": "plaga.compost", "cards": [card]})

    def assert_refused(self, answer):
        if self.tag == "plaga.compost":
            refused_for(answer, "card")
        else:
            assert (*problem(answer), answer.json()["rule"]) == (422, "illegal_move", "wrong_game")

    def play_on_and_audit(self, match):
        if self.node.play(match, self.players, moves=6)["status"] == "playing":
            self.players[0].command(match, "resign")
        assert verifies(self.node, match)


def verifies(node, match):
    return ok(node.get(f"/v1/matches/{match}/audit"))["valid"] is True


@pytest.fixture(scope="module", params=[NewTag, SameTag], ids=lambda move: move.__name__)
def upgrade(request, spare_database):
    with Node(spare_database, registry=GameRegistry(PLAGA)) as node:
        players = node.players(2)
        before = Upgrade(node, players, node.started(*players)["id"], None)
        ok(before.compost(before.old, the_new_way=False))
    with Node(spare_database, registry=GameRegistry(PLAGA, next_rules(request.param))) as node:
        yield Upgrade(node, players, before.old, request.param.__struct_config__.tag)


def test_a_running_match_keeps_its_own_moves_and_verifies(upgrade):
    match = upgrade.old

    assert upgrade.node.view(match)["rules_version"] == PLAGA.rules_version
    upgrade.assert_refused(upgrade.compost(match, the_new_way=True))
    ok(upgrade.compost(match, the_new_way=False))
    upgrade.play_on_and_audit(match)


def test_a_new_match_gets_the_newer_moves_and_verifies(upgrade):
    view = upgrade.node.started(*upgrade.players)

    assert view["rules_version"] == PLAGA.rules_version + 1
    upgrade.assert_refused(upgrade.compost(view["id"], the_new_way=False))
    ok(upgrade.compost(view["id"], the_new_way=True))
    upgrade.play_on_and_audit(view["id"])


@pytest.mark.parametrize("union", ["Command", "RecordedCommand", "Move"])
def test_the_served_document_lists_the_moves_of_both_versions(upgrade, union):
    schemas = ok(upgrade.node.get("/openapi.json"))["components"]["schemas"]

    def shapes(schema):
        if "$ref" in schema:
            return shapes(schemas[schema["$ref"].rpartition("/")[2]])
        if choices := schema.get("oneOf") or schema.get("anyOf"):
            return set().union(*map(shapes, choices))
        fields = dict(schema["properties"])
        tag = fields.pop("type")
        return {(tag.get("const") or tag["enum"][0], *fields)}

    assert shapes(schemas[union]) >= {("plaga.compost", "cards"), (upgrade.tag, "card")}


def test_a_plaga_1_match_still_times_out_with_the_hands_first_card_and_verifies(migrated_database):
    clock = Clock()
    with migrated_database() as url:
        with Node(url, clock, GameRegistry(PLAGA_1)) as node:
            players = node.players(6)
            view = node.started(*players, turn_seconds=60)
        with Node(url, clock) as node:
            match, players = view["id"], [player.via(node) for player in players]
            # Chance would seldom pick the first card six times running.
            for mover in on_turn(view, *players):
                hand = mover.view(match)["table"]["hand"]
                clock.reach(view["deadline"])
                view = next_view(node, view)
                [entry] = mover.log(match, after=view["version"] - 1)
                assert entry["events"][0]["type"] == "seat_timed_out"
                assert view["table"]["compost"][-1] == hand[0]
            for player in players[1:]:
                player.command(match, "resign")

            assert view["rules_version"] == 1
            assert verifies(node, match)
