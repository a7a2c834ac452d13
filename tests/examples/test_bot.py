import json
import random
import re

import pytest

from domain.installed import REGISTRY
from tests.examples.proxies import losing_answers
from tests.support.api import Api, ok


def assert_its_moves_are_the_logs(api, bot, seat):
    """It reports a move when that is answered, so one that it lost or doubled would show."""
    assert bot.ending() == (0, "")
    *moves, last = bot.lines
    match = re.match(r"Match (\S+) is over", last)[1]
    recorded = [
        (entry["version"], entry["command"])
        for entry in ok(api.get(f"/v1/matches/{match}/export"))["entries"]
        if entry["seat"] == seat and "." in entry["command"]["type"]
    ]
    reported = [line.split(": ", 1) for line in moves]
    assert recorded and recorded == [(int(version), json.loads(move)) for version, move in reported]
    assert api.checks(match)["deal"] is True
    return api.view(match)


def play_against_it(player, match, moves):
    """Makes some moves, and stops when the next is ours too, so that the bot is left waiting."""
    view, chooser = player.view(match), random.Random(0)
    while view["result"] is None:
        if view["you"] not in view["awaiting"]:
            later = player.view(match, after=view["version"], wait=60)
            assert later["version"] > view["version"], "the bot did not move"
            view = later
        elif moves == 0:
            return
        else:
            view = player.command(match, chooser.choice(view["legal_moves"]))["view"]
            moves -= 1


@pytest.mark.parametrize("game", [game.id for game in REGISTRY])
def test_it_does_nothing_twice_though_the_first_answer_to_each_post_is_lost(api, example, game):
    with losing_answers(api) as (url, lost):
        bot = example("bot.py", url, "--game", game)
        view = assert_its_moves_are_the_logs(api, bot, seat=0)

    assert (view["game"], view["status"], len(view["seats"])) == (game, "finished", 2)
    opened = [answer.json()["id"] for answer in lost if answer.url.path == "/v1/matches"]
    assert opened == [view["id"]]


def test_it_joins_a_room_and_plays_on_after_a_crash_and_a_restart(start_server, example):
    server = start_server()
    with Api(server.url, timeout=90) as api:
        ana = api.player()
        lobby = ana.create("cazador")
        match = lobby["id"]
        bot = example("bot.py", server.url, "--room", lobby["code"].lower())
        ana.view(match, after=lobby["version"], wait=60)
        ana.start(match)

        for interrupt in (server.kill, server.stop):
            play_against_it(ana, match, moves=2)
            interrupt()
            server.start()
        play_against_it(ana, match, moves=2)
        ana.command(match, "resign")

        assert assert_its_moves_are_the_logs(api, bot, seat=1)["result"]["winner"] == 1


def test_it_plays_many_matches_with_no_read_but_one_stream(start_server, example):
    server = start_server()

    bot = example("bot.py", server.url, "--game", "cazador", "--matches", "4")

    assert bot.ending() == (0, "")
    assert len({line for line in bot.lines if " is over: " in line}) == 4
    requests = [json.loads(line) for line in server.log.splitlines() if '"request"' in line]
    reads = [each["route"] for each in requests if each["method"] == "GET"]
    assert [each for each in reads if each.startswith("/v1")] == ["/v1/players/me/stream"]


def test_it_reports_a_refusal_in_one_line(api, example):
    refusal = api.get("/v1/rooms/NOSUCHRM").json()["detail"]

    assert example("bot.py", api.url, "--room", "NOSUCHRM").ending() == (1, f"{refusal}\n")
