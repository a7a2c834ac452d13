from datetime import datetime, timedelta

import pytest

from tests.api.helpers import both_games, make_plain_move, next_view, plain_move, small_deck
from tests.api.nodes import Clock
from tests.faults.helpers import head_locked, wait_for_a_blocked_append
from tests.support.api import ok
from tests.support.tools import eventually

AN_HOUR = 3600
RESCUES = [{"effect": "rescue"}, {"effect": "rescue"}]


def against_bots(player, *levels, game="plaga", **settings):
    match = player.create(game, **settings)["id"]
    for level in levels or ["hard"]:
        player.command(match, {"type": "add_bot", "level": level})
    return player.start(match)["view"]


def awaiting_a_bot(player, **settings):
    """For a node whose bots are slow enough to be caught waiting."""
    view = against_bots(player, **settings)
    if view["awaiting"] == [0]:
        view = player.command(view["id"], plain_move(view))["view"]
    assert view["awaiting"] == [1]
    return view


@pytest.mark.slow
@both_games
@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_bot_plays_its_seat_to_the_end(api, ana, game, level):
    options = {"deck": small_deck(characters=8)} if game == "cazador" else {}
    match = against_bots(ana, level, game=game, options=options)["id"]

    assert api.play(match, [ana])["status"] == "finished"
    assert {(each["seat"], each["by"]) for each in api.log(match)} == {(0, "player"), (1, "bot")}
    assert ok(api.get(f"/v1/matches/{match}/audit"))["valid"]


@pytest.mark.slow
def test_bots_play_on_by_themselves_when_the_last_human_resigns(api, ana):
    match = against_bots(ana, "hard", "hard")["id"]
    ana.command(match, "resign")

    with api.stream(match) as stream:
        *_, last = stream
    assert last["view"]["result"]["reason"] == "harvest"


@pytest.mark.slow
def test_a_hard_bot_plays_a_card_out_of_turn(api, ana):
    """It always rescues at once, so a card drawn while attacking is used in the rival's turn."""
    options = {"deck": small_deck(characters=24, cards=8, functions=RESCUES)}

    def used_out_of_turn():
        view = against_bots(ana, game="cazador", options=options)
        with ana.stream(view["id"], after=view["version"] - 1) as stream:
            for update in stream:
                if update["entry"]["by"] == "bot" and view["awaiting"] == [0]:
                    return update["entry"]
                view = update["view"]
                bot_holds_a_card = view["table"]["seats"][1]["cards"]
                if view["awaiting"] == [0] and not bot_holds_a_card:
                    ana.command(view["id"], plain_move(view))
        return None

    entry = eventually(used_out_of_turn, seconds=60)
    assert (entry["seat"], entry["events"][0]["type"]) == (1, "cazador.rompepelotas_used")


def test_a_bot_waits_for_the_delay_before_it_moves(start_node):
    node = start_node(bot_delay=0.4)
    view = awaiting_a_bot(node.player())
    next_view(node, view)

    before, move, *_ = node.log(view["id"], after=view["version"] - 1)
    pause = datetime.fromisoformat(move["at"]) - datetime.fromisoformat(before["at"])
    assert move["by"] == "bot"
    assert pause >= timedelta(seconds=0.39)  # Timers and entries both round to milliseconds.


@both_games
def test_a_bot_left_waiting_by_a_node_that_stopped_is_moved_once_by_the_others(start_node, game):
    clock = Clock()
    first = start_node(clock=clock, bot_delay=AN_HOUR)
    ana = first.player()
    view = awaiting_a_bot(ana, game=game)
    first.stop()

    here, there = (start_node(clock=clock, bot_delay=AN_HOUR) for _ in range(2))
    clock.advance(seconds=AN_HOUR - 1)
    clock.let_nodes_look()
    assert here.view(view["id"])["version"] == view["version"]

    clock.advance(seconds=2)
    next_view(there, view)
    clock.let_nodes_look()
    assert [entry["by"] for entry in here.log(view["id"], after=view["version"])] == ["bot"]


def test_a_bot_that_is_pausing_or_blocked_holds_up_no_other_match(start_node):
    node = start_node(clock=Clock(), bot_delay=AN_HOUR)
    ana, beto = node.players(2)
    blocked = awaiting_a_bot(ana)
    node.clock.advance(minutes=1)
    free = awaiting_a_bot(beto)
    among_people = node.started(ana, beto)["id"]
    assert make_plain_move(among_people, ana, beto)["version"] == 4

    with head_locked(node.database_url, blocked["id"]):
        node.clock.advance(seconds=AN_HOUR - 30)
        wait_for_a_blocked_append(node.database_url)

        node.clock.advance(minutes=1)
        next_view(beto, free)
        assert make_plain_move(among_people, ana, beto)["version"] == 5
        assert node.view(blocked["id"])["version"] == blocked["version"]
    next_view(ana, blocked)


def test_a_bot_moves_within_its_turn_however_long_its_pause_is_set(start_node):
    node = start_node(clock=Clock(), bot_delay=AN_HOUR)
    view = awaiting_a_bot(node.player(), turn_seconds=2)

    [entry, *_] = eventually(lambda: node.log(view["id"], after=view["version"]))

    assert entry["by"] == "bot"


def test_a_bot_does_not_lose_its_turn_to_a_node_that_stopped(start_node):
    clock = Clock()
    first = start_node(clock=clock, bot_delay=AN_HOUR)
    view = awaiting_a_bot(first.player(), turn_seconds=60)
    first.stop()

    clock.reach(view["deadline"])
    second = start_node(clock=clock, bot_delay=AN_HOUR)
    next_view(second, view)

    assert second.log(view["id"], after=view["version"])[0]["by"] == "bot"
