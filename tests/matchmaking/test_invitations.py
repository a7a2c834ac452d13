from collections import Counter
from functools import partial

import pytest

from tests.api.helpers import NO_MATCH, at_once, finished, held, names, next_view, refused_for
from tests.feed.helpers import following
from tests.matchmaking.helpers import decline, ids, invitations, invite, invited, join
from tests.support.api import ok, problem

CANNOT = (409, "cannot_invite")


def test_it_starts_when_the_last_has_joined_with_seats_in_the_order_asked(
    node, other, ana, beto, caro
):
    made = ok(invite(ana, beto, caro, bots=["easy"], tag="friday"), 201)
    match = made["id"]
    assert (made["code"], made["host"], made["tag"], made["rated"]) == (None, None, "friday", False)

    assert ok(join(caro.via(other), match))["status"] == "lobby"
    [summary] = invitations(beto)
    assert (summary["id"], summary["invited"], invitations(caro)) == (match, [beto.id], [])

    dealt = ok(join(beto, match, entropy="mine"))
    assert (dealt["status"], dealt["you"]) == ("playing", 1)
    assert names(dealt) == ["Ana", "Beto", "Caro", "Bot 1"]
    assert ok(join(caro, match))["you"] == 2
    assert invitations(beto) == []


def test_only_those_invited_may_answer_and_nobody_is_the_host(node, ana, beto, caro):
    match, room = invited(ana, beto), ana.create()["id"]
    for answer in (join, decline):
        assert problem(answer(caro, match)) == problem(answer(caro, room)) == (403, "not_invited")
        assert problem(answer(caro, NO_MATCH)) == (404, "match_not_found")
    assert problem(ana.send(match, "start")) == (403, "not_host")


def test_an_arranger_watches_and_finds_the_match_in_its_list(ana, beto, caro):
    match = invited(ana, beto, caro, seated=False)
    ok(join(beto, match))
    ok(join(caro, match))

    view = ana.view(match)
    assert (view["status"], view["you"], view["table"]["hand"]) == ("playing", None, None)
    [listed] = ok(ana.get("/v1/players/me/matches"))["items"]
    assert (listed["id"], listed["my_seats"]) == (match, [])


def test_an_invitation_waits_so_long_in_all_however_lately_somebody_joined(node, ana, beto, caro):
    match = invited(ana, beto, caro, lobby_seconds=100)
    node.clock.advance(seconds=99)
    joined = ok(join(beto, match))
    node.clock.advance(seconds=1)

    assert next_view(ana, joined)["result"]["reason"] == "unanswered"
    assert invitations(caro) == []
    assert problem(join(caro, match)) == (409, "match_over")


@pytest.mark.parametrize("how", ["decline", "leave"])
def test_who_declines_ends_it_and_is_spared_that_inviter_for_an_hour(
    node, other, ana, beto, caro, how
):
    match = invited(ana, beto, caro)
    if how == "leave":
        ok(join(beto, match))
        beto.command(match, "leave")
    assert ok(decline(beto, match))["result"]["reason"] == "declined"

    assert invitations(beto) == invitations(caro) == []
    node.clock.advance(minutes=59)
    assert problem(invite(ana.via(other), beto)) == CANNOT
    invited(ana, caro)
    invited(caro, beto)
    node.clock.advance(minutes=1)
    invited(ana, beto)


def test_the_limits_hold_for_inviters_who_race_on_two_nodes(node, other, beto):
    def race(inviters):
        asks = [partial(invite, each.via(via), beto) for each in inviters for via in (node, other)]
        return Counter(answer.status_code for answer in at_once(*asks))

    assert race([node.player()] * 5) == {201: 5, 409: 5}
    assert race([node.player() for _ in range(10)]) == {201: 15, 409: 5}

    ok(decline(beto, invitations(beto)[0]["id"]))
    invited(node.player(), beto)
    assert problem(invite(node.player(), beto)) == CANNOT


def test_a_repeat_gets_its_first_answer_even_once_it_has_been_declined(other, ana, beto):
    first = ok(invite(ana, beto, key="once"), 201)
    ok(decline(beto, first["id"]))

    assert ok(invite(ana.via(other), beto, key='"once"'), 201) == first
    assert problem(invite(ana, beto, key="once", tag="new")) == (422, "idempotency_key_reused")


def test_an_invitation_that_cannot_be_is_refused_by_the_field_at_fault(ana, beto, caro):
    refused_for(invite(ana), "invite")
    refused_for(invite(ana, ana), "invite")
    refused_for(invite(ana, beto, invite=[beto.id, beto.id.upper()]), "invite")
    refused_for(invite(ana, beto, caro, game="cazador"), "invite")
    refused_for(invite(ana, beto, seated=False), "invite")
    refused_for(invite(ana, beto, local_players=["Uno"]), "local_players")
    refused_for(invite(ana, invite=None, seated=False), "seated")
    refused_for(invite(ana, invite=None, bots=["easy"] * 6), "bots")
    refused_for(invite(ana, beto, lobby_seconds=30 * 86400 + 1), "lobby_seconds")
    for tag in ("x" * 65, "a\0b"):
        refused_for(invite(ana, beto, tag=tag), "tag")
    for unknown in (NO_MATCH, "Beto", "\0"):
        assert problem(invite(ana, invite=[beto.id, unknown])) == (404, "player_not_found")
    assert invitations(beto) == []


def test_the_list_comes_in_pages_and_can_be_waited_for(node, other, ana, beto):
    with held(node, lambda: invitations(beto, wait=20)) as answer:
        made = [invited(ana.via(other), beto)]
        assert ids(answer.result()) == made
    for _ in range(2):
        node.clock.advance(seconds=1)
        made.insert(0, invited(ana, beto))

    first = ok(beto.get("/v1/players/me/invitations", limit=2))
    assert ids(first["items"] + invitations(beto, cursor=first["next"])) == made


def rematch(player, match):
    return ok(player.post(f"/v1/matches/{match}/rematch"))


def test_a_rematch_is_among_the_rivals_invitations_until_each_answers(node, other, ana, beto, caro):
    match = finished(node, ana, beto, caro)
    with held(other, lambda: invitations(beto.via(other), wait=20)) as answer:
        room = rematch(ana, match)
        [summary] = answer.result()
    assert (summary["id"], summary["code"]) == (room["id"], None)
    assert set(summary["invited"]) == {beto.id, caro.id}

    assert ok(decline(caro, room["id"]))["version"] == room["version"]
    assert problem(join(caro, room["id"])) == (403, "not_invited")
    assert names(ok(join(beto, room["id"]))) == ["Ana", "Beto"]
    beto.command(room["id"], "leave")
    assert invitations(ana) == invitations(beto) == invitations(caro) == []
    assert rematch(caro, match)["id"] == room["id"]


def test_the_players_stream_tells_of_invitations_as_they_come_and_close(node, other, ana, beto):
    match = finished(node, ana, beto)
    with following(beto.via(other)) as stream:
        told = ((m["match"]["id"], m["open"]) for m in stream if m["type"] == "invitation")
        for ask in (lambda: rematch(ana, match)["id"], lambda: invited(ana, beto)):
            asked = ask()
            assert next(told) == (asked, True)
            ok(decline(beto, asked))
            assert next(told) == (asked, False)


def test_a_rematch_that_was_left_can_be_asked_for_again(node, other, ana, beto):
    match, asked = finished(node, ana, beto), set()
    for _ in range(2):
        asked.add(room := rematch(ana, match)["id"])
        ana.command(room, "leave")
        assert invitations(beto) == []

    again = rematch(beto.via(other), match)["id"]
    assert len(asked | {again}) == 3
    assert ids(invitations(ana)) == [again]
    assert ok(ana.get(f"/v1/matches/{match}/rematch"))["id"] == rematch(ana, match)["id"] == again


def test_a_rematch_cannot_be_asked_for_without_end(node, ana, beto, monkeypatch):
    monkeypatch.setattr("app.features.lobbies.rematches.MOST_ATTEMPTS", 2)
    match = finished(node, ana, beto)
    for _ in range(2):
        ana.command(rematch(ana, match)["id"], "leave")
    assert problem(ana.post(f"/v1/matches/{match}/rematch")) == (409, "match_over")


def test_the_rematch_of_an_invitation_is_an_ordinary_room(node, ana, beto):
    match = invited(ana, beto, tag="final", lobby_seconds=5)
    ok(join(beto, match))
    ana.command(match, "resign")

    room = rematch(beto, match)
    assert (room["host"], room["tag"], len(room["code"])) == (0, None, 4)
    assert node.log(room["id"])[0]["events"][0]["lobby_seconds"] == 7200
