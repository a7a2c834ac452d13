import asyncio
from collections import Counter
from datetime import timedelta
from functools import partial

import pytest

from app.features.seeks.pairer import Pairer
from domain.instants import moment
from tests.api.helpers import at_once, refused_for
from tests.api.nodes import Node
from tests.feed.helpers import following
from tests.matchmaking.helpers import (
    ask_for_rivals,
    decline,
    ids,
    invitations,
    invited,
    join,
    seek,
    seeks,
)
from tests.support.api import ok, problem
from tests.support.database import sql
from tests.support.tools import eventually


def pairing(player):
    [summary] = invitations(player, wait=20)
    return summary


def pause_of(player):
    refused = ask_for_rivals(player, game="cazador")
    assert problem(refused) == (429, "rate_limited")
    return int(refused.headers["retry-after"])


def test_equal_terms_meet_in_a_rated_public_match_and_the_seeks_are_spent(other, ana, beto, caro):
    unlike = seek(caro, turn_seconds=120)
    first = seek(ana)
    seek(beto.via(other), seats=2.0, turn_seconds=3e1)

    match = pairing(ana)
    assert set(match["invited"]) == {ana.id, beto.id}
    assert (match["rated"], match["public"], match["turn_seconds"]) == (True, True, 30)
    ok(join(ana, match["id"]))
    assert ok(join(beto, match["id"]))["status"] == "playing"
    assert (seeks(ana), seeks(caro)) == ([], [unlike])
    assert seek(ana)["id"] != first["id"]

    ana.command(match["id"], "resign")
    assert ok(other.get(f"/v1/matches/{match['id']}/audit"))["valid"]
    rematch = ok(ana.post(f"/v1/matches/{match['id']}/rematch"))
    assert (rematch["rated"], rematch["host"]) == (False, 0)


def test_a_repeat_renews_it_and_only_its_player_can_cancel_it(node, ana, beto):
    first = seek(ana)
    node.clock.advance(seconds=30)
    renewed = seek(ana, seats=3)
    assert (renewed["id"], renewed["seats"]) == (first["id"], 3)
    assert renewed["expires_at"] > first["expires_at"]
    another_game = seek(ana, game="cazador")

    path = f"/v1/seeks/{first['id']}"
    assert beto.request("DELETE", path).status_code == 404
    assert ana.request("DELETE", "/v1/seeks/nonsense").status_code == 404
    assert ana.request("DELETE", path).status_code == 204
    assert seeks(ana) == [another_game]


@pytest.mark.parametrize("how", ["ended", "changed"])
@pytest.mark.parametrize("joined", [False, True])
def test_ending_or_changing_a_seek_declines_its_invitation(node, other, ana, beto, how, joined):
    mine, theirs = seek(ana), seek(beto)
    match = pairing(ana)["id"]
    if joined:
        ok(join(ana, match))

    if how == "ended":
        assert ana.via(other).request("DELETE", f"/v1/seeks/{mine['id']}").status_code == 204
    left = [seek(ana.via(other), seats=3)] if how == "changed" else []

    assert node.view(match)["result"]["reason"] == "declined"
    assert (seeks(ana), ids(seeks(beto))) == (left, [theirs["id"]])
    assert (pause_of(ana), seek(beto)["id"]) == (10, theirs["id"])


def test_so_it_does_when_the_invitation_is_yet_to_be_made(node, ana, beto, monkeypatch):
    invite, paired = Pairer._invite, "SELECT FROM seeks WHERE match_id IS NOT NULL"

    async def slowly(*arguments):
        await asyncio.sleep(0.5)
        await invite(*arguments)

    monkeypatch.setattr(Pairer, "_invite", slowly)
    mine, theirs = seek(ana), seek(beto)
    eventually(lambda: sql(node.database_url, paired))

    assert ana.request("DELETE", f"/v1/seeks/{mine['id']}").status_code == 204

    assert (invitations(ana), invitations(beto), ids(seeks(beto))) == ([], [], [theirs["id"]])


def test_the_pause_doubles_to_ten_minutes_until_a_match_is_played(node, ana, beto):
    def fail_a_pairing(answer):
        seek(ana, bots_after=0)
        answer(pairing(ana)["id"])
        eventually(lambda: not invitations(ana))
        return pause_of(ana)

    pauses = []
    for answer in [partial(decline, ana), lambda _: node.clock.advance(seconds=20)] * 4:
        node.clock.advance(seconds=600)
        pauses.append(fail_a_pairing(answer))
    assert pauses == [10, 20, 40, 80, 160, 320, 600, 600]

    ana.command(node.started(ana, bots=["easy"])["id"], "resign")
    assert pause_of(ana) == 600
    ana.command(node.started(ana, beto)["id"], "resign")
    assert fail_a_pairing(partial(decline, ana)) == 10


def test_declining_a_challenge_brings_no_pause(ana, beto):
    ok(decline(ana, invited(beto, ana)))

    assert seek(ana)


def test_a_careless_seeker_keeps_nobody_from_a_match(node, ana):
    others = [node.player() for _ in range(4)]
    careless = seek(ana)
    # Of five who come at the same instant, any could be left over.
    seek(others[0])
    pairing(ana)
    for each in others[1:]:
        seek(each)

    ana.request("DELETE", f"/v1/seeks/{careless['id']}")

    assert pause_of(ana) == 10
    assert sorted(Counter(pairing(each)["id"] for each in others).values()) == [2, 2]


def test_a_new_seek_counts_as_a_new_match_and_a_renewal_does_not(database_url):
    with Node(database_url, rate_limits=True, matches_per_hour=2) as node:
        ana = node.player()
        for seats in (2, 2, 3, 3, 3):
            seek(ana, seats=seats)

        assert problem(ask_for_rivals(ana, seats=4)) == (429, "rate_limited")
        assert [each["seats"] for each in seeks(ana)] == [3]


def test_with_a_day_a_move_it_lasts_a_week_and_its_invitation_a_day(node, ana, beto):
    first = seek(ana, turn_seconds=86_400)
    node.clock.advance(days=6, hours=23)
    seek(beto, turn_seconds=86_400)
    match = pairing(ana)["id"]
    node.clock.advance(hours=23)
    ok(join(ana, match))
    node.clock.advance(hours=1)

    [again] = eventually(lambda: seeks(ana))

    assert again["id"] == first["id"]
    assert moment(again["expires_at"]) - moment(node.view(match)["ended_at"]) == timedelta(days=7)


def test_terms_that_nobody_could_meet_are_refused(ana):
    refused_for(ask_for_rivals(ana, turn_seconds=60), "turn_seconds")
    refused_for(ask_for_rivals(ana, game="cazador", seats=3), "seats")
    refused_for(ask_for_rivals(ana, bots_after=-1), "bots_after")
    assert problem(ask_for_rivals(ana, game="chess")) == (404, "game_not_found")


def test_it_lasts_a_minute_or_while_the_stream_is_open(node, other, ana, beto):
    streaming = "SELECT FROM presence WHERE player_id = $1 AND place = 'stream'"
    with following(ana.via(other)):
        kept = seek(ana)
        seek(beto, seats=3)
        eventually(lambda: sql(node.database_url, streaming, ana.id))
        node.clock.advance(seconds=60)
        eventually(lambda: not seeks(beto))
        assert ids(seeks(ana)) == [kept["id"]]
    eventually(lambda: not sql(node.database_url, streaming, ana.id))
    node.clock.advance(seconds=60)
    eventually(lambda: not seeks(ana))


def test_after_bots_after_seconds_bots_take_the_empty_seats_and_it_is_not_rated(node, ana):
    seek(ana, seats=3, bots_after=10)
    node.clock.advance(seconds=10)

    view = ok(join(ana, pairing(ana)["id"]))
    assert [seat["bot"] for seat in view["seats"]] == [None, "hard", "hard"]
    assert (view["status"], view["rated"]) == ("playing", False)


def test_when_one_fails_to_answer_the_other_seeks_again_from_its_place(node, ana, beto, caro):
    place = "SELECT since FROM seeks WHERE player_id = $1"
    first = seek(ana)
    before = sql(node.database_url, place, ana.id)
    seek(beto)
    ok(join(ana, pairing(ana)["id"]))
    node.clock.advance(seconds=20)
    assert ids(eventually(lambda: seeks(ana))) == [first["id"]]
    assert seeks(beto) == []

    seek(caro)
    ok(decline(caro, pairing(ana)["id"]))
    assert (ids(seeks(ana)), seeks(caro)) == ([first["id"]], [])
    assert sql(node.database_url, place, ana.id) == before


def test_nobody_is_seated_twice_however_seeks_are_repeated_on_two_nodes(node, other):
    players = [node.player() for _ in range(10)]

    def insist(player):
        while not invitations(player):
            seek(player)
        seek(player)

    at_once(*(partial(insist, each.via(via)) for each in players for via in (node, other)))

    assert [seeks(each) for each in players] == [[]] * 10
    tables = Counter(pairing(each)["id"] for each in players)
    assert list(tables.values()) == [2] * 5


def test_a_pairing_whose_node_failed_is_made_all_the_same_and_once(node, ana, beto, monkeypatch):
    inviting = "SELECT progress -> 0 ->> 'match_id' FROM jobs WHERE kind = 'invite_seekers'"

    async def fail(*_):
        raise ConnectionError

    with monkeypatch.context() as patch:
        patch.setattr(Pairer, "_invite", fail)
        seek(ana)
        seek(beto)
        [(match,)] = eventually(lambda: sql(node.database_url, f"{inviting} AND failures > 0"))
        assert invitations(ana) == []
    node.clock.advance(seconds=4)

    assert pairing(ana)["id"] == pairing(beto)["id"] == str(match)
    eventually(lambda: not sql(node.database_url, inviting))


def test_a_banned_player_is_not_paired(node, ana, beto, caro):
    seek(ana)
    sql(node.database_url, "UPDATE players SET banned = true WHERE player_id = $1", ana.id)
    seek(beto)
    seek(caro)
    assert set(pairing(beto)["invited"]) == {beto.id, caro.id}
