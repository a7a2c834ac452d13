import time
from functools import partial

import pytest

from app.features.seeks import pairer
from tests.api.helpers import NO_MATCH, at_once, finished, refused_for
from tests.feed.helpers import following, items, latest
from tests.matchmaking.helpers import ids, invitations, invite, invited, seek
from tests.support.api import ok, problem
from tests.support.tools import eventually
from tests.talk.helpers import BLOCKS, block, blocked_by, said_on, say, texts, unblock


def test_blocks_are_listed_and_each_change_can_be_repeated(ana, beto, caro):
    block(ana, beto), block(ana, caro), block(ana, caro)
    assert sorted(each["name"] for each in ok(ana.get(BLOCKS))["items"]) == ["Beto", "Caro"]
    unblock(ana, beto), unblock(ana, beto)

    assert (blocked_by(ana), blocked_by(caro)) == ([caro.id], [])
    refused_for(ana.put(f"{BLOCKS}/{ana.id}"), "id")
    for nobody in (NO_MATCH, "me"):
        assert problem(ana.put(f"{BLOCKS}/{nobody}")) == (404, "player_not_found")


def test_at_most_a_hundred_however_they_race(api, other, ana):
    rivals = [api.player() for _ in range(104)]
    for each in rivals[:98]:
        block(ana, each)

    callers = [ana, ana.via(other)] * 3
    answers = at_once(
        *(partial(me.put, f"{BLOCKS}/{it.id}") for me, it in zip(callers, rivals[98:], strict=True))
    )

    assert [problem(it) for it in answers if it.is_error] == [(409, "too_many_blocks")] * 4
    block(ana, rivals[0])
    assert len(blocked_by(ana)) == 100


def test_i_hear_nothing_from_a_blocked_player_and_everybody_else_does(api, ana, beto, caro):
    match = api.lobby(ana, beto, caro)["id"]
    ok(say(beto, match, "before"), 201)
    block(ana, beto)

    with following(ana, messages=True) as stream:
        next(stream)
        for speaker in [beto] * 20 + [caro, ana]:
            ok(say(speaker, match, speaker.name), 201)
        assert said_on(stream, 2) == texts(ana, match, limit=2) == ["Caro", "Ana"]

    assert len(texts(beto, match)) == len(texts(caro, match)) == 23
    unblock(ana, beto)
    assert len(texts(ana, match)) == 23


def test_its_invitations_are_refused_and_those_already_open_are_hidden(other, ana, beto, caro):
    before = invited(beto, ana)
    with following(ana.via(other)) as stream:
        assert next(stream)["open"]
        block(ana, beto)
        assert not next(stream)["open"]

    assert invitations(ana) == []
    for more in ({}, {"seated": False}):
        refused = invite(beto, caro, ana, **more)
        assert problem(refused) == (409, "cannot_invite")
        assert "invite[1]" in refused.text and "block" not in refused.text
    assert ids(invitations(caro)) == []
    invited(ana, beto)
    unblock(ana, beto)
    assert ids(invitations(ana)) == [before]
    invited(beto, ana)


def test_hidden_invitations_leave_their_places_to_others(api, ana, beto):
    for pest in api.players(4):
        for _ in range(5):
            invited(pest, ana)
    assert problem(invite(beto, ana)) == (409, "cannot_invite")

    block(ana, pest)

    invited(beto, ana)


@pytest.mark.parametrize("blocks_first", [True, False])
def test_its_rematch_is_not_offered_to_me(api, operator, ana, beto, caro, blocks_first):
    match, start = finished(api, ana, beto, caro), latest(operator)
    steps = [partial(block, ana, beto), lambda: ok(beto.post(f"/v1/matches/{match}/rematch"))]

    for step in steps if blocks_first else reversed(steps):
        step()

    assert (invitations(ana), len(invitations(caro))) == ([], 1)
    latest(operator)
    told = {each["player_id"] for each in items(operator, start, type="invited")}
    assert (ana.id in told, caro.id in told) == (not blocks_first, True)


def test_seeks_do_not_pair_us_and_each_still_finds_a_rival(api, ana, beto, caro):
    block(beto, ana)
    seek(ana), seek(beto)
    assert invitations(ana, wait=0.5) == []

    seek(caro)
    [first] = invitations(caro, wait=20)
    seek(dani := api.player("Dani"))
    [second] = invitations(dani, wait=20)

    rivals = [{*first["invited"]} - {caro.id}, {*second["invited"]} - {dani.id}]
    assert rivals in ([{ana.id}, {beto.id}], [{beto.id}, {ana.id}])


def test_two_who_cannot_meet_do_not_keep_the_pairing_busy(start_node, monkeypatch):
    runs = []
    monkeypatch.setattr(pairer, "seat", lambda *given: runs.append(time.monotonic()) or [])
    ana, beto = start_node().players(2)
    block(beto, ana)

    seek(ana), seek(beto)

    eventually(lambda: len(runs) >= 3)
    assert runs[2] - runs[1] >= 1
