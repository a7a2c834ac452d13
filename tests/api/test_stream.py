import json

import httpx
import pytest

from tests.api.helpers import both_games, finished, make_plain_move, names, refused_for, versions
from tests.support.api import ok, problem


def read_stream(caller, match, last_event_id=None, **query):
    """The raw answer, for a stream that is refused or comes to its end."""
    headers = {} if last_event_id is None else {"Last-Event-ID": last_event_id}
    return caller.get(f"/v1/matches/{match}/stream", headers, **query)


def test_a_new_stream_opens_with_the_current_update(api, ana, beto):
    match = api.lobby(ana, beto)["id"]
    update = ana.start(match)
    with ana.stream(match) as stream:
        message = next(stream.messages)
        assert set(message) == {"id", "data"}
        assert (message["id"], json.loads(message["data"])) == ("3", update)


def test_nothing_on_the_way_may_buffer_or_compress_a_stream(ana):
    with ana.stream(ana.create()["id"]) as stream:
        headers = stream.response.headers
    assert headers["content-type"].startswith("text/event-stream")
    assert headers["x-accel-buffering"] == "no"
    assert "content-encoding" not in headers


@both_games
def test_a_stream_sends_each_update_from_any_node_and_closes_after_the_last(
    api, other, ana, beto, game
):
    match = api.started(ana, beto, game=game)["id"]
    with beto.stream(match) as his, other.stream(match) as watched:
        for node in (api, other, api, other):
            make_plain_move(match, ana.via(node), beto.via(node))
        ana.command(match, "resign")
        for caller, stream in [(beto, his), (api, watched)]:
            updates = list(stream)
            assert [update["entry"] for update in updates] == caller.log(match, after=2)
            assert [update["view"] for update in updates] == [
                caller.view(match, version=version) for version in range(3, 9)
            ]


@pytest.mark.parametrize(
    ("resume", "expected"),
    [
        ({}, [4]),
        ({"last_event_id": 0}, [1, 2, 3, 4]),
        ({"last_event_id": 2}, [3, 4]),
        ({"after": 0}, [1, 2, 3, 4]),
        ({"after": 1}, [2, 3, 4]),
        ({"last_event_id": 3, "after": 1}, [4]),
        ({"last_event_id": 0, "after": 3}, [1, 2, 3, 4]),
    ],
    ids=str,
)
def test_a_stream_resumes_from_last_event_id_or_else_after(api, ana, beto, resume, expected):
    with ana.stream(finished(api, ana, beto), **resume) as stream:
        assert versions(stream) == expected


def test_a_stream_resumed_at_the_latest_version_repeats_nothing(ana):
    match = ana.create()["id"]
    with ana.stream(match, last_event_id=1) as stream:
        ana.command(match, "add_bot")
        assert next(stream)["version"] == 2


def test_a_reconnect_from_the_last_entry_gets_204(api, ana, beto):
    match = finished(api, ana, beto)
    for answer in (read_stream(ana, match, "4"), read_stream(api, match, after=4)):
        assert (answer.status_code, answer.content) == (204, b"")


def test_a_last_event_id_past_the_latest_is_refused(ana):
    assert problem(read_stream(ana, ana.create()["id"], "2")) == (400, "version_ahead")


@pytest.mark.parametrize("sent", [b"abc", b"-1", b"1.0", b"1,2", b"9" * 30, "²".encode(), b"\xff"])
def test_a_malformed_last_event_id_is_refused(api, ana, beto, sent):
    refused_for(read_stream(ana, finished(api, ana, beto), sent), "Last-Event-ID")


def test_an_update_is_one_line_for_every_reader(api, beto):
    name = "A\u2028n\u2029a"
    match = finished(api, api.player(name), beto)
    lines = read_stream(api, match, after=0).text.splitlines()
    updates = [json.loads(line[5:]) for line in lines if line.startswith("data:")]
    assert [names(update["view"])[0] for update in updates] == [name] * 4


@pytest.mark.slow
def test_a_quiet_stream_sends_a_comment_at_least_every_15_seconds(ana):
    match = ana.create()["id"]
    ana.http.timeout = httpx.Timeout(15)
    with ana.stream(match) as stream:
        next(stream)
        assert set(next(stream.messages)) == {"comment"}
        ana.command(match, "add_bot")
        assert next(stream)["version"] == 2


def test_a_ticket_shows_its_holders_view_on_any_node_as_often_as_needed(api, other, ana, beto):
    match = api.started(ana, beto)["id"]
    ticket = ok(beto.post(f"/v1/matches/{match}/tickets"), 201)["ticket"]
    assert beto.token not in ticket
    for node in (api, other, api):
        with node.stream(match, ticket=ticket) as stream:
            assert next(stream)["view"] == beto.view(match)


def test_a_ticket_is_only_for_a_seat_of_ones_own(api, ana, beto):
    match = finished(api, ana, beto)
    assert problem(beto.post(f"/v1/matches/{match}/tickets", {"seat": 0})) == (403, "not_your_seat")
    claimed = read_stream(api, match, ticket=beto.ticket(match), seat=0)
    assert problem(claimed) == (403, "not_your_seat")
