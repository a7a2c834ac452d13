from collections import Counter
from functools import partial

from app.features.seeks.pairer import Pairer
from tests.api.helpers import at_once, refused_for
from tests.feed.helpers import following
from tests.matchmaking.helpers import ask_for_rivals, decline, ids, invitations, join, seek, seeks
from tests.support.api import ok, problem
from tests.support.database import sql
from tests.support.tools import eventually


def pairing(player):
    [summary] = invitations(player, wait=20)
    return summary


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


def test_other_terms_while_an_invitation_is_open_are_a_seek_that_outlasts_it(ana, beto):
    seek(ana), seek(beto)
    match = pairing(ana)["id"]
    ok(join(ana, match))

    later = seek(ana, seats=3)
    ok(join(beto, match))

    assert seeks(ana) == [later]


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
