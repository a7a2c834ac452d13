import gc

import pytest

from app.features.inbox import endings
from app.features.matches.live.live_match import LiveMatch
from tests.api.helpers import finished, held, make_plain_move, on_turn
from tests.feed.helpers import MY_STREAM, following
from tests.support.api import Api, ok, problem
from tests.support.database import sql

pytestmark = pytest.mark.slow

MINE = "/v1/players/me/matches"


@pytest.fixture(params=["the same node", "another node", "a node that hears no notification"])
def far(request, node, monkeypatch):
    """Where the player waits, while things happen at `node`."""
    if request.param == "a node that hears no notification":
        monkeypatch.setattr("app.database.notifications._decode", lambda _: [])
        deaf, resyncs = request.getfixturevalue("other"), ("resync_inbox", "resync_feed", "endings")
        for name in resyncs:
            monkeypatch.setattr(deaf.chores[name], "pause", 0.1)
        deaf.wake(*resyncs)
    return node if request.param == "the same node" else request.getfixturevalue("other")


def by_id(messages):
    return {each["view"]["id"]: each["view"] for each in messages}


def test_it_opens_with_each_match_that_is_not_over_as_a_read_would_give_it(node, ana, beto):
    finished(node, ana, beto)
    beto.create()
    going = [
        ana.create()["id"],
        node.started(beto, ana, game="cazador")["id"],
        ana.create(local_players=["Eva", "Fito"])["id"],
    ]

    with following(ana, lang="es") as stream:
        opening = stream.take(3)
        newest = ana.create()["id"]

        assert opening[0].keys() == {"type", "view"}
        assert by_id(opening) == {match: ana.view(match, lang="es") for match in going}
        assert next(stream) == {"type": "match", "view": ana.view(newest, lang="es")}


def test_every_device_follows_a_match_from_joining_to_its_end(node, far, ana, beto):
    with following(ana.via(far)) as phone, following(ana.via(far)) as laptop:
        match = node.started(beto, ana)["id"]
        playing = node.play(match, [ana, beto], moves=6)
        seen = phone.until(match, playing["version"])
        ended = beto.command(match, "resign")
        seen += phone.until(match, ended["version"])

        assert laptop.until(match, ended["version"])[-1] == seen[-1] == ana.view(match)
    versions = [view["version"] for view in seen]
    assert versions == sorted(set(versions))
    assert all(v == ana.view(match, version=v["version"]) for v in seen if v["status"] != "lobby")


def test_a_match_that_comes_and_goes_at_once_is_still_sent(node, far, ana):
    with following(ana.via(far)) as stream:
        match = ana.create()["id"]
        ana.command(match, "add_bot")
        ana.start(match)
        ended = ana.command(match, "resign")

        assert stream.until(match, ended["version"])[-1]["status"] == "finished"


def test_losing_a_seat_sends_one_spectators_view(node, far, ana, beto):
    match = node.lobby(beto, ana)["id"]
    with following(ana.via(far)) as stream:
        assert next(stream)["view"]["you"] == 1
        beto.command(match, {"type": "remove_seat", "seat": 1}, expected_version=2)

        assert next(stream)["view"] == node.view(match)
        beto.command(match, "add_bot")
        mine = ana.create()
        assert next(stream)["view"] == mine


def test_an_invitation_is_sent_on_opening_when_it_comes_and_when_it_closes(node, far, ana, beto):
    def told(stream, count=1):
        found = stream.take(count)
        return {(each.get("match") or each["view"])["id"]: each.get("open") for each in found}

    first = beto.create(invite=[ana.id])["id"]
    with following(ana.via(far)) as stream:
        [listed] = ok(ana.get("/v1/players/me/invitations"))["items"]
        assert next(stream) == {"type": "invitation", "match": listed, "open": True}
        second = beto.create(invite=[ana.id])["id"]
        assert told(stream) == {second: True}
        ok(ana.post(f"/v1/matches/{second}/decline"))
        assert told(stream) == {second: False}

        ok(ana.post(f"/v1/matches/{first}/join"))
        closed = next(each for each in stream if each["type"] == "invitation")
        assert (closed["match"]["id"], closed["open"]) == (first, False)


def test_a_rematch_is_offered_without_the_code_of_its_private_room(node, far, ana, beto):
    match = finished(node, ana, beto)
    with following(ana.via(far)) as stream:
        room = beto.post(f"/v1/matches/{match}/rematch").json()

        offer = next(stream)

    assert room["code"]
    assert (offer["open"], offer["match"]["id"], offer["match"]["code"]) == (True, room["id"], None)


def test_whoever_arranges_a_match_follows_it_as_a_spectator(node, ana, beto):
    caro = node.player("Caro")
    with following(caro) as stream:
        match = caro.create(invite=[ana.id, beto.id], seated=False)["id"]
        view = [ok(each.post(f"/v1/matches/{match}/join")) for each in (ana, beto)][-1]

        assert stream.until(match, view["version"])[-1] == node.view(match)


def test_resuming_gives_the_matches_that_ended_meanwhile(node, other, ana, beto, monkeypatch):
    monkeypatch.setattr(endings, "_AT_ONCE", 3)
    # A late notification would bring a match ahead of its place, and so again on resuming.
    monkeypatch.setattr("app.database.notifications._decode", lambda _: [])
    finished(node, ana, beto)
    slow = node.started(ana, beto)["id"]
    with following(ana) as stream:
        next(stream)
    beto.command(slow, "resign")
    finished(node, beto, node.player())
    ended = [slow, *(finished(node, beto, ana) for _ in range(3))]

    with following(ana.via(other), last_event_id=stream.last_id) as resumed:
        assert by_id(resumed.take(4)) == {match: ana.view(match) for match in ended}
    with following(ana, last_event_id=resumed.last_id) as again:
        mine = ana.create()
        assert next(again)["view"] == mine


def test_a_reader_that_breaks_off_while_resuming_misses_nothing(node, ana, beto):
    ended, seen, last_id = {finished(node, ana, beto) for _ in range(3)}, set(), "0"
    with following(ana, last_event_id=last_id) as stream:
        seen |= by_id(stream.take(2)).keys()

    with following(ana, last_event_id=stream.last_id) as resumed:
        while seen != ended:
            seen.add(next(resumed)["view"]["id"])


def test_an_id_from_before_a_restore_gives_every_ended_match(node, ana, beto):
    match = finished(node, ana, beto)

    with following(ana, last_event_id=str(10**12)) as stream:
        assert next(stream)["view"]["id"] == match


def test_a_ticket_opens_only_this_stream_and_ends_with_its_token(node, ana):
    match = ana.create()["id"]
    ticket = ok(ana.post("/v1/players/me/tickets"), 201)["ticket"]

    assert problem(node.get(MY_STREAM)) == (401, "unauthenticated")
    assert problem(node.get(MY_STREAM, ticket=ana.ticket(match))) == (401, "unauthenticated")
    assert problem(node.get(f"/v1/matches/{match}/stream", ticket=ticket))[0] == 401
    with following(node, ticket=ticket) as stream:
        assert next(stream)["view"] == ana.view(match)
        ana.token = ok(ana.post("/v1/players/me/token"), 201)["token"]
        ana.command(match, "add_bot")
        assert list(stream) == []


def test_a_stream_keeps_no_match_in_memory(start_node):
    node = start_node(cache_megabytes=0)
    ana = node.player()
    mine = {ana.create()["id"] for _ in range(30)}

    with following(ana) as stream:
        assert by_id(stream.take(30)).keys() == mine
        gc.collect()
        kept = [each for each in gc.get_objects() if type(each) is LiveMatch]
        assert sum(each.header.match_id in mine for each in kept) <= 2


def test_a_damaged_match_costs_the_stream_only_that_match(start_node):
    node = start_node()
    ana = node.player()
    damaged, sound = ana.create()["id"], ana.create()["id"]
    sql(node.database_url, "UPDATE entries SET events = '7' WHERE match_id = $1", damaged)

    with following(ana.via(start_node())) as stream:
        assert next(stream)["view"]["id"] == sound
        assert stream.until(sound, ana.command(sound, "add_bot")["version"])


def test_an_unchanged_list_is_304_and_any_change_gives_another_tag(node, ana, beto):
    match = node.started(ana, beto)["id"]
    tag = {"If-None-Match": ana.get(MINE).headers["ETag"]}

    assert ana.get(MINE, tag).status_code == ana.get(MINE, tag, wait=0.05).status_code == 304
    make_plain_move(match, ana, beto)
    assert ana.get(MINE, tag, wait=20).status_code == 200


def test_an_empty_list_is_held_until_it_is_my_turn(node, far, ana, beto):
    view = node.started(ana, beto)
    waiting = on_turn(view, ana, beto)[1].via(far)
    assert ok(waiting.get(MINE, my_turn=True, wait=0.05))["items"] == []

    with held(far, lambda: ok(waiting.get(MINE, my_turn=True, wait=60))) as answer:
        make_plain_move(view["id"], ana, beto)

        assert [each["id"] for each in answer.result(20)["items"]] == [view["id"]]


def test_a_list_is_held_while_it_has_the_tag(node, far, ana, beto):
    ana.create()
    tag = {"If-None-Match": ana.get(MINE).headers["ETag"]}

    with held(far, lambda: ok(ana.via(far).get(MINE, tag, wait=60))) as answer:
        ana.join(beto.create()["code"])

        assert len(answer.result(20)["items"]) == 2


def test_a_node_without_its_database_sends_away_all_who_wait(own_postgres, start_server):
    with Api(start_server(database_url=own_postgres.url).url) as api:
        ana = api.player()
        with (
            following(ana) as mine,
            following(api, "/v1/feed/stream") as feed,
            held(api, lambda: ana.get(MINE, wait=60)) as listed,
            held(api, lambda: api.get("/v1/feed", wait=60)) as page,
        ):
            own_postgres.crash()

            assert list(mine) == list(feed) == []
            assert problem(listed.result()) == problem(page.result()) == (503, "unavailable")


def test_an_event_source_that_was_sent_no_message_still_resumes_whole(node, ana, beto):
    ticket = ok(ana.post("/v1/players/me/tickets"), 201)["ticket"]
    with following(node, ticket=ticket) as stream:
        opening = stream.next_event()
    match = finished(node, ana, beto)

    with following(node, last_event_id=opening.id, ticket=ticket) as resumed:
        assert next(resumed)["view"] == ana.view(match)


def test_a_void_comes_as_a_view_of_the_same_version(node, far, operator, ana, beto):
    match = node.started(ana, beto)["id"]
    with following(ana.via(far)) as stream:
        next(stream)
        [won] = stream.until(match, beto.command(match, "resign")["version"])

        ok(operator.post(f"/v1/admin/matches/{match}/void", {"reason": "A test."}))

        assert not won["voided"]
        assert next(stream)["view"] == won | {"voided": True} == ana.via(far).view(match)


def test_a_void_that_came_meanwhile_is_sent_on_resuming(node, operator, ana, beto):
    match = finished(node, ana, beto)
    ana.create()
    with following(ana) as stream:
        next(stream)
    ok(operator.post(f"/v1/admin/matches/{match}/void", {"reason": "A test."}))

    with following(ana, last_event_id=stream.last_id) as resumed:
        assert by_id(resumed.take(2))[match]["voided"]


@pytest.mark.parametrize("over", [False, True], ids=["in play", "over"])
def test_an_erasure_comes_as_a_view_of_the_same_version(node, other, ana, beto, caro, over):
    match = node.started(ana, beto, caro)["id"]
    with following(ana.via(other)) as stream:
        for each in (beto, caro) if over else (beto,):
            version = each.command(match, "resign")["version"]
        before = stream.until(match, version)[-1]

        assert beto.request("DELETE", "/v1/players/me").status_code == 204

        after = next(stream)["view"]
    assert (before["seats"][1]["name"], after["seats"][1]["name"]) == ("Beto", "Erased")
    assert after["version"] == version
