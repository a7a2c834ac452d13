"""A game that is not ours, through a real node: simultaneous turns, and games that fail."""

import pytest

from domain.games.plaga import PLAGA
from domain.registry import GameRegistry
from domain.rules import Outcome
from tests.admin.keys import operator_of
from tests.api.nodes import Clock, Node
from tests.domain.match.bidding import BIDS, Bid, BidMade, BidsTable, awaiting, bids_but, fail
from tests.support.api import ok, problem
from tests.support.tools import eventually

BID = {"type": "bids.bid", "amount": 1}


def once_somebody_has_bid(answer, usual):
    return lambda bids, *seat: answer() if any(bids) else usual(bids, *seat)


def once_somebody_has_bid_for(viewer, answer):
    return lambda bids, seat: answer() if any(bids) and seat == viewer else BIDS.view(bids, seat)


MUTE = bids_but(id="mute", describe_table=fail, describe_move=lambda *_: None, narrate=fail)
BROKEN_BY_A_MOVE = {
    "raises": {"decide": fail, "stop": fail},
    "awaits_nobody": {"awaiting": once_somebody_has_bid(tuple, awaiting)},
    "awaits_no_seat": {"awaiting": once_somebody_has_bid(lambda: (7,), awaiting)},
    "cannot_move": {"legal_moves": once_somebody_has_bid(list, BIDS.legal_moves)},
    "cannot_show_a_seat": {"view": once_somebody_has_bid_for(1, fail)},
    "cannot_show_spectators": {"view": once_somebody_has_bid_for(None, fail)},
    "shows_no_json": {"view": once_somebody_has_bid_for(1, lambda: BidsTable(object()))},
    "cannot_list_out_of_turn": {
        "out_of_turn": (Bid,),
        "legal_moves": lambda bids, seat: fail() if bids[seat] else BIDS.legal_moves(bids, seat),
    },
    "cannot_show_its_end": {
        "decide": fail,
        "stop": lambda draft: draft.emit(BidMade(0, 0)),
        "view": once_somebody_has_bid(fail, BIDS.view),
    },
    "has_odd_scores": {
        "outcome": once_somebody_has_bid(lambda: Outcome((0,), "x", (1,)), BIDS.outcome)
    },
}
BROKEN_FOR_THE_SERVER = {
    "timeout_raises": {"timeout_move": fail},
    "timeout_is_illegal": {"timeout_move": lambda bids, seat, chance: Bid(9)},
}
BROKEN_BOTS = {
    "bot_raises": {"bots": {"easy": fail}},
    "bot_is_mute": {"bots": {"easy": lambda sight, random: None}},
}


@pytest.fixture(scope="module")
def node(migrated_database):
    broken = BROKEN_BY_A_MOVE | BROKEN_FOR_THE_SERVER | BROKEN_BOTS
    games = [bids_but(id=name, **changes) for name, changes in broken.items()]
    with (
        migrated_database() as url,
        Node(url, Clock(), GameRegistry(PLAGA, BIDS, MUTE, *games)) as node,
    ):
        yield node


def assert_ended_by_its_fault(node, match):
    eventually(lambda: node.view(match)["result"])
    verdict = ok(node.get(f"/v1/matches/{match}/audit"))
    assert node.view(match)["result"]["reason"] == "game_error"
    assert verdict["valid"]
    assert "the game failed" in verdict["checks"][2]["detail"]


def test_all_seats_may_answer_the_version_that_they_saw_but_only_once(node):
    players = node.players(3)
    view = node.started(*players, game="bids")
    seen = {"expected_version": view["version"], "expected_hash": view["hash"]}

    for each in players:
        each.command(view["id"], BID, **seen)

    assert problem(players[0].send(view["id"], BID, **seen)) == (409, "version_conflict")


def test_all_who_are_late_time_out_together(node):
    view = node.started(*node.players(3), game="bids", turn_seconds=5)

    node.clock.reach(view["deadline"])

    eventually(lambda: node.view(view["id"])["version"] == view["version"] + 3)
    late = node.log(view["id"], view["version"])
    assert [(each["by"], each["seat"]) for each in late] == [("server", seat) for seat in range(3)]


@pytest.mark.parametrize("game", BROKEN_BY_A_MOVE)
def test_a_game_that_fails_at_a_move_ends_its_own_match(node, game):
    ana, beto = node.players(2)
    match = node.started(ana, beto, game=game)["id"]

    assert problem(ana.send(match, BID)) == (409, "match_over")
    assert_ended_by_its_fault(node, match)


@pytest.mark.parametrize("game", BROKEN_FOR_THE_SERVER)
def test_so_does_one_that_fails_at_a_timeout(node, game):
    view = node.started(*node.players(2), game=game, turn_seconds=5)

    node.clock.reach(view["deadline"])

    assert_ended_by_its_fault(node, view["id"])


@pytest.mark.parametrize("game", BROKEN_BOTS)
def test_so_does_one_whose_bot_fails(node, game):
    ana = node.player()
    match = ana.create(game)["id"]
    ana.command(match, {"type": "add_bot", "level": "easy"})

    ana.start(match)

    assert_ended_by_its_fault(node, match)


def test_a_player_cannot_end_a_match_with_a_move_that_the_game_did_not_expect(node):
    ana, beto = node.players(2)
    match = node.started(ana, beto, game="bids")["id"]

    refused = ok(ana.send(match, BID | {"amount": 9}), 422)

    assert (refused["rule"], node.view(match)["status"]) == ("not_a_legal_move", "playing")


def test_a_game_whose_words_fail_is_told_in_plain_ones(node):
    told = []
    for game in ("mute", "bids"):
        ana, beto = node.players(2)
        path = f"/v1/matches/{node.started(ana, beto, game=game)['id']}"
        ok(ana.post(f"{path}/commands?lang=en", {"command": BID}))
        told.append((ok(beto.get(path, lang="en"))["words"], beto.get(f"{path}/transcript").text))

    assert told[0] == told[1]


def test_nobody_times_out_at_a_table_that_an_upgrade_has_made_unreadable(database_url):
    clock = Clock()
    with Node(database_url, clock, GameRegistry(BIDS)) as node:
        view = node.started(*node.players(2), game="bids", turn_seconds=5)
    broken = bids_but(view=lambda bids, seat: fail() if seat == 0 and not any(bids) else None)

    with Node(database_url, clock, GameRegistry(broken)) as node:
        clock.reach(view["deadline"])

        assert_ended_by_its_fault(node, view["id"])
        assert node.view(view["id"])["version"] == view["version"] + 1


@pytest.mark.parametrize("games", [(), (bids_but(evolve=fail),)], ids=["uninstalled", "broken"])
def test_voiding_needs_no_game(database_url, games):
    with Node(database_url, registry=GameRegistry(PLAGA, BIDS)) as node:
        ana, beto = node.players(2)
        lobby, playing, over = (node.lobby(ana, beto, game="bids")["id"] for _ in range(3))
        for match in (playing, over):
            ana.start(match)
            ana.command(match, BID)
        beto.command(over, "resign")

    with Node(database_url, registry=GameRegistry(PLAGA, *games)) as node:
        operator = operator_of(node)
        voided = [
            ok(operator.post(f"/v1/admin/matches/{match}/void", {"reason": "No such game."}))
            for match in (lobby, playing, over, playing)
        ]
        assert [(each["voided"], each["result"]["reason"]) for each in voided] == [
            (True, reason) for reason in ("voided", "voided", "last_standing", "voided")
        ]

    with Node(database_url, registry=GameRegistry(PLAGA, BIDS)) as node:
        listed = ok(operator.via(node).get("/v1/admin/matches"))["items"]
        assert listed == voided[2::-1]
        for match in (lobby, playing, over):
            assert node.view(match)["voided"]
            assert ok(node.get(f"/v1/matches/{match}/audit"))["valid"]
