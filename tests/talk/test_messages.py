from functools import partial

import pytest

from tests.admin.keys import operator_of
from tests.api.helpers import at_once, finished, held, refused_for
from tests.api.nodes import Clock
from tests.feed.helpers import MY_STREAM, following, latest
from tests.matchmaking.helpers import invited, join
from tests.support.api import ok, problem
from tests.support.database import sql
from tests.support.tools import eventually
from tests.talk.helpers import UNRULY, messages, said_on, say, texts

NO_SEAT = (403, "not_your_seat")


def test_the_seated_talk_in_the_lobby_in_play_and_after_and_the_log_has_none_of_it(api, ana, beto):
    match = api.lobby(ana, beto)["id"]
    first = ok(say(beto, match, "  wait for me "), 201)
    version = ana.start(match)["version"]
    ok(say(ana, match, "hurry up"), 201)
    assert ana.view(match)["version"] == version
    ana.command(match, "resign")
    ok(say(beto, match, "well played"), 201)

    assert first == {"number": 1, "at": first["at"], "player_id": beto.id, "text": "wait for me"}
    assert ok(messages(ana, match, limit=1)) == {"items": [first], "next": 1}
    assert texts(beto, match, after=1) == ["hurry up", "well played"]
    assert ok(messages(ana, match, after=3)) == {"items": [], "next": 3}
    for path in ("", "/log", "/export", "/transcript"):
        assert "hurry up" not in ana.get(f"/v1/matches/{match}{path}").text


def test_only_those_seated_and_the_operator_read(api, operator, ana, beto, caro):
    match = invited(caro, ana, beto, seated=False, public=True)
    ok(join(ana, match))

    with following(caro, messages=True) as arranger, following(beto, messages=True) as invitee:
        ok(say(ana, match, "just us"), 201)
        elsewhere = api.lobby(beto, caro)["id"]
        ok(say(beto, elsewhere, "elsewhere"), 201)
        assert said_on(arranger, 1) == said_on(invitee, 1) == ["elsewhere"]

    assert texts(operator, match) == texts(ana, match) == ["just us"]
    for outsider in (beto, caro):
        assert problem(messages(outsider, match)) == problem(say(outsider, match, "hi")) == NO_SEAT
    assert problem(messages(api, match)) == (401, "unauthenticated")


def test_whoever_is_removed_from_a_lobby_hears_no_more_even_in_a_held_request(api, ana, beto):
    lobby = api.lobby(ana, beto)
    match = lobby["id"]

    with held(api, lambda: messages(beto, match, wait=20)) as waiting:
        ana.command(match, {"type": "remove_seat", "seat": 1}, expected_version=lobby["version"])
        ok(say(ana, match, "he has gone"), 201)

    assert problem(waiting.result()) == NO_SEAT


def test_text_is_checked_as_a_name_is_and_kept_as_it_is(api, ana):
    match = ana.create()["id"]
    for text in ("", " ", "\u200b\u3164", "a\nb", "\x1b[2J", "x" * 281):
        refused_for(say(ana, match, text), "text")
    for text in (*UNRULY, "🌽" * 280):
        ok(say(ana, match, text), 201)
    assert texts(ana, match) == [*UNRULY, "🌽" * 280]


def test_a_repeat_says_nothing_and_racing_messages_get_each_number_once(api, other, ana, beto):
    match = api.lobby(ana, beto)["id"]
    callers = [each.via(node) for each in (ana, beto) for node in (api, other)]

    answers = at_once(
        *(partial(say, it, match, f"m{n}", f"k{n}") for it in callers for n in (1, 2))
    )

    assert len({answer.text for answer in answers}) == 4
    assert [each["number"] for each in ok(messages(ana, match))["items"]] == [1, 2, 3, 4]
    assert problem(say(ana, match, "another", key="k1")) == (422, "idempotency_key_reused")


def test_twenty_a_minute_for_each_player_but_a_repeat_is_answered(start_node):
    node = start_node(rate_limits=True)
    ana, beto = node.players(2)
    match = node.lobby(ana, beto)["id"]
    first = ok(say(ana, match, "first", key="k"), 201)

    answers = at_once(*[partial(say, ana, match, "more")] * 30)

    # One more grows back every three seconds.
    assert 19 <= sum(each.status_code == 201 for each in answers) <= 22
    refused = max(answers, key=lambda each: each.status_code)
    assert problem(refused) == (429, "rate_limited") and refused.headers["Retry-After"]
    assert ok(say(ana, match, "first", key="k"), 201) == first
    ok(say(beto, match, "my turn"), 201)


def test_it_reaches_another_nodes_stream_and_held_request_but_no_stream_that_did_not_ask(
    api, other, ana, beto
):
    match = api.lobby(ana, beto)["id"]
    ok(say(ana, match, "before"), 201)
    far = beto.via(other)

    with following(far, messages=True) as asking, following(far) as plain:
        assert next(asking)["type"] == next(plain)["type"] == "match"
        with held(other, lambda: texts(far, match, after=1, wait=20)) as waiting:
            sent = ok(say(ana, match, "hello"), 201)
        assert next(asking) == {"type": "message", "match_id": match, "message": sent}
        ana.start(match)
        assert next(plain)["view"]["status"] == "playing"

    assert waiting.result() == ["hello"]


def test_a_stream_that_resumes_has_each_message_once_and_in_order(api, other, ana, beto):
    matches = [api.lobby(ana, beto)["id"] for _ in range(2)]
    with following(beto, messages=True) as stream:
        place = stream.next_event().id
    sent = [ok(say(ana, matches[n % 2], f"m{n}"), 201)["text"] for n in range(40)]

    heard = []
    for count, node in ((3, other), (20, api), (17, other)):
        with following(beto.via(node), last_event_id=place, messages=True) as stream:
            heard += said_on(stream, count)
            place = stream.last_id

    assert heard == sent
    with following(beto, last_event_id=place) as plain:
        assert next(plain)["type"] == "match"


@pytest.mark.parametrize("place", ["-1", "x" + "0" * 18, "1" + "0" * 17 + "x", "9" * 37])
def test_an_id_that_no_stream_gave_is_refused(ana, place):
    refused_for(ana.get(MY_STREAM, {"Last-Event-ID": place}, messages=True), "Last-Event-ID")


def test_messages_that_race_in_many_matches_all_reach_one_stream(api, other, ana):
    rivals = api.players(6)
    matches = [api.lobby(ana, each)["id"] for each in rivals]

    def chatter(n):
        caller = rivals[n].via((api, other)[n % 2])
        return [ok(say(caller, matches[n], f"{n}.{m}"), 201)["text"] for m in range(8)]

    with following(ana, messages=True) as stream:
        next(stream)
        sent = at_once(*(partial(chatter, n) for n in range(6)))
        assert sorted(said_on(stream, 48)) == [text for some in sent for text in some]


def test_a_lost_notification_only_delays_it(start_node, monkeypatch):
    node, deaf = start_node(), start_node()
    monkeypatch.setattr(node.inside.base.hub, "_send", lambda *_: None)
    ana, beto = node.players(2)
    match, far = node.lobby(ana, beto)["id"], beto.via(deaf)

    with following(far, messages=True) as stream:
        next(stream)
        with held(deaf, lambda: texts(far, match, wait=60)) as waiting:
            ok(say(ana, match, "hello"), 201)
        assert said_on(stream, 1) == waiting.result() == ["hello"]


def test_an_erased_players_numbers_are_not_given_again(api, ana, beto):
    match = api.lobby(ana, beto)["id"]
    ok(say(beto, match, "goodbye"), 201)

    assert beto.request("DELETE", "/v1/players/me").status_code == 204

    eventually(lambda: texts(ana, match) == [])
    assert ok(say(ana, match, "anyone?"), 201)["number"] == 2


def test_they_go_thirty_days_after_the_end_however_old_they_are(start_node):
    clock = Clock()
    node = start_node(clock=clock)
    ana, beto = node.players(2)
    late, early = node.started(ana, beto)["id"], finished(node, ana, beto)
    ok(say(ana, late, "in play"), 201)
    clock.advance(days=29)
    ok(say(ana, early, "a month on"), 201)
    ana.command(late, "resign")
    latest(operator_of(node))

    clock.advance(days=1)
    eventually(lambda: texts(ana, early) == [])
    assert problem(say(ana, early, "too late")) == (409, "match_over")
    assert texts(ana, late) == ["in play"]

    def anything_left():
        clock.advance(minutes=1)
        return sql(node.database_url, "SELECT FROM conversations UNION SELECT FROM recipients")

    clock.advance(days=29)
    eventually(lambda: not anything_left())
