import pytest

from tests.api.helpers import at_once, on_turn, plain_move, refused_for, without
from tests.support.api import ok, problem


def test_a_repeat_gets_the_first_answer_at_once_later_elsewhere_and_after_the_end(
    api, other, ana, beto
):
    view = api.started(ana, beto)
    match, (mover, rival) = view["id"], on_turn(view, ana, beto)
    move = plain_move(mover.view(match))

    def send(caller):
        return caller.command(match, move, key="k", expected_version=3)

    first = send(mover)
    assert send(mover) == first
    rival.command(match, plain_move(rival.view(match)))
    assert send(mover) == send(mover.via(other)) == first
    rival.command(match, "resign")
    assert send(mover) == send(mover.via(other)) == first
    assert api.view(match)["version"] == 6


def test_a_repeat_that_overtakes_the_original_waits_for_it(api, other, ana):
    match = ana.create()["id"]
    for version in (2, 3, 4):
        calls = [
            lambda each=each, key=str(version): each.command(match, "add_bot", key=key)
            for each in [ana, ana.via(other)] * 3
        ]
        answers = at_once(*calls)
        assert answers == [answers[0]] * 6
        assert answers[0]["version"] == api.view(match)["version"] == version


def test_a_repeat_is_answered_even_when_the_first_gave_up_the_seat(api, other, ana, beto, caro):
    match = api.lobby(ana, beto, caro)["id"]
    first = beto.command(match, "leave", key="k")
    ana.start(match)
    assert beto.command(match, "leave", key="k") == first
    assert beto.via(other).command(match, "leave", key="k") == first


def test_a_repeat_keeps_the_seat_of_its_time_and_may_only_lose_the_code(api, ana, beto, caro):
    match = api.lobby(caro, ana, beto)["id"]
    caro.command(match, "leave")
    first = ana.command(match, "add_bot", key="k", seat=0)
    ana.command(match, "leave")
    beto.start(match)
    again = ana.command(match, "add_bot", key="k", seat=0)
    assert without(again, "view") == without(first, "view")
    assert without(again["view"], "code") == without(first["view"], "code")


def test_a_body_that_is_the_same_once_decoded_is_a_repeat(ana):
    match = ana.create()["id"]
    first = ana.command(match, "add_bot", key="k")
    respelled = b'\xef\xbb\xbf{ "seat":null, "command": {"level":"h\\u0061rd", "type":"add_bot"}}'
    path = f"/v1/matches/{match}/commands"
    assert ok(ana.request("POST", path, {"Idempotency-Key": "k"}, content=respelled)) == first


@pytest.mark.parametrize(
    ("command", "envelope"),
    [
        ({"type": "add_bot", "level": "easy"}, {}),
        ("leave", {}),
        ("add_bot", {"expected_version": 2}),
        ("add_bot", {"seat": 1}),
    ],
)
def test_the_same_key_with_another_body_is_refused(ana, other, command, envelope):
    match = ana.create()["id"]
    ana.command(match, "add_bot", key="k")
    for caller in (ana, ana.via(other)):
        refused = caller.send(match, command, key="k", **envelope)
        assert problem(refused) == (422, "idempotency_key_reused")


def test_commands_without_fields_differ_by_their_type(api, ana, beto):
    match = api.lobby(ana, beto)["id"]
    beto.command(match, "leave", key="k")
    assert problem(beto.send(match, "resign", key="k")) == (422, "idempotency_key_reused")


def test_only_successes_are_remembered(ana):
    match = ana.create()["id"]
    assert problem(ana.send(match, "start", key="k")) == (409, "not_enough_players")
    ana.command(match, "add_bot")
    assert ana.command(match, "start", key="k")["version"] == 3


def test_a_key_is_scoped_to_the_player_and_the_match(api, ana, beto, caro):
    one, another = api.started(ana, beto, caro)["id"], api.started(ana, beto)["id"]
    assert ana.command(one, "resign", key="k")["version"] == 5
    assert ana.command(another, "resign", key="k")["view"]["id"] == another
    assert beto.command(one, "resign", key="k")["version"] == 6


def test_a_stranger_cannot_fetch_an_answer_by_its_key(api, ana, beto, caro):
    match = api.lobby(ana, beto)["id"]
    ana.command(match, "start", key="k")
    assert problem(caro.send(match, "start", key="k")) == (403, "not_your_seat")
    assert problem(beto.send(match, "start", key="k")) == (409, "match_already_started")


@pytest.mark.parametrize("key", [b"0", b"k" * 128, b"a \"b\" 'c' \\", "ñ".encode() * 128, b"\xff"])
def test_a_key_is_any_1_to_128_characters(ana, other, key):
    match = ana.create()["id"]
    first = ana.command(match, "add_bot", key=key)
    assert ana.via(other).command(match, "add_bot", key=key) == first


@pytest.mark.parametrize("key", ["", "k" * 129], ids=["empty", "long"])
def test_any_other_key_is_refused(ana, key):
    refused_for(ana.send(ana.create()["id"], "add_bot", key=key), "Idempotency-Key")
    created = ana.post("/v1/matches", {"game": "plaga"}, {"Idempotency-Key": key})
    refused_for(created, "Idempotency-Key")
