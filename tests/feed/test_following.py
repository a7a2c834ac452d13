"""What a node hears of the matches that another node writes."""

from base64 import b64decode
from threading import Event

import pytest

from app.eventstore import log
from app.features.matches import MatchesFeature
from app.features.matches.live import news
from app.features.matches.topics import FOLLOW, NEWS, UNFOLLOW
from app.runtime.hub import EVERY
from tests.api.helpers import make_plain_move, metric, on_turn, plain_move
from tests.feed.helpers import following
from tests.support.tools import eventually

pytestmark = pytest.mark.slow


@pytest.fixture
def match(node, other, ana, beto):
    """In play, and known to both nodes."""
    match = node.started(ana, beto)["id"]
    other.view(match)
    # Notices keep their order, so none about its lobby is still on the way after this one.
    arrived = Event()
    stop = other.inside.base.hub.subscribe(UNFOLLOW, match, lambda *_: arrived.set())
    node.call(node.inside.base.hub.send, UNFOLLOW, match, "nobody")
    assert arrived.wait(20)
    stop()
    return match


@pytest.fixture
def heard(other, match):
    """The sealed entries that reach the other node, by version."""
    sealed = {}
    stop = other.inside.base.hub.subscribe(NEWS, match, lambda _, told: sealed.update([told]))
    yield sealed
    stop()


@pytest.fixture
def readings(monkeypatch):
    """The matches whose log any node reads, with no resync to do so first."""
    read, real = [], log.read_from

    async def read_from(database, match_id, known):
        read.append(match_id)
        return await real(database, match_id, known)

    async def nothing_changed(*_):
        return {}

    monkeypatch.setattr(log, "read_from", read_from)
    monkeypatch.setattr("app.eventstore.heads.Heads.changed_from", nothing_changed)
    return read


def held(node, match):
    [matches] = [each for each in node.inside.features if isinstance(each, MatchesFeature)]
    return matches.cache.held(match)


def until_followed(node, match):
    eventually(lambda: held(node, match).followers)


def test_a_stream_on_another_node_is_sent_each_move_with_no_reading_of_the_log(
    node, other, ana, beto, match, readings
):
    with ana.via(other).stream(match) as stream:
        next(stream)
        until_followed(node, match)
        sent = []
        for _ in range(6):
            make_plain_move(match, ana, beto)
            sent.append(next(stream))

    assert match not in readings
    assert [each["entry"] for each in sent] == ana.log(match)[-6:]
    assert [each["view"] for each in sent] == [
        ana.view(match, version=each["version"]) for each in sent
    ]


def test_so_is_a_players_own_stream(node, other, ana, beto, match, heard, readings, monkeypatch):
    async def nothing(*_):
        pass

    monkeypatch.setattr(other.chores["resync_inbox"], "work", nothing)
    with following(ana.via(other)) as stream:
        next(stream)
        until_followed(node, match)
        for _ in range(6):
            version = make_plain_move(match, ana, beto)["version"]
            assert next(stream)["view"] == ana.view(match)
            assert heard[version]

    assert match not in readings


def test_a_node_hears_of_moves_only_while_somebody_there_listens(
    node, other, ana, beto, match, heard
):
    unheard = [make_plain_move(match, ana, beto)["version"]]
    with other.stream(match) as stream:
        next(stream)
        until_followed(node, match)
        wanted = make_plain_move(match, ana, beto)["version"]
        next(stream)
    eventually(lambda: other.wake("unfollow") or not held(node, match).followers)
    unheard.append(make_plain_move(match, ana, beto)["version"])

    # Notices keep their order, so any of those moves would come before this one.
    with other.stream(match) as stream:
        next(stream)
        until_followed(node, match)
        last = make_plain_move(match, ana, beto)["version"]
        eventually(lambda: last in heard)
    assert wanted in heard and not heard.keys() & unheard


def test_a_node_that_takes_over_as_the_writer_is_followed_at_once(
    node, other, ana, beto, match, readings
):
    before = metric(node, "tapete_moves_total", served="away")
    with node.stream(match) as stream:
        next(stream)
        for _ in range(3):
            version = make_plain_move(match, ana.via(other), beto.via(other))["version"]
            assert next(stream)["version"] == version

    assert metric(node, "tapete_moves_total", served="away") > before


def test_a_request_to_follow_that_is_lost_is_made_again(node, other, ana, beto, match, monkeypatch):
    hub = other.inside.base.hub
    send, lost = hub.send, []

    def lose_the_first(topic, key, message, to=EVERY):
        if (topic, key) == (FOLLOW, match) and not lost:
            lost.append(key)
        else:
            send(topic, key, message, to)

    monkeypatch.setattr(hub, "send", lose_the_first)
    with other.stream(match) as stream:
        next(stream)
        eventually(lambda: lost)
        version = make_plain_move(match, ana, beto)["version"]
        assert next(stream)["version"] == version
        until_followed(node, match)


def test_a_repeat_at_a_following_node_gets_the_first_answer(node, other, ana, beto, match):
    with other.stream(match) as stream:
        next(stream)
        until_followed(node, match)
        mover = on_turn(ana.view(match), ana, beto)[0]
        move = plain_move(mover.view(match))
        first = mover.command(match, move, key="once")
        next(stream)

        assert mover.via(other).command(match, move, key="once") == first


def test_an_entry_too_long_to_send_is_read_from_the_log(
    node, other, ana, beto, match, heard, readings, monkeypatch
):
    monkeypatch.setattr(news, "LARGEST_MESSAGE", 10)
    with other.stream(match) as stream:
        next(stream)
        until_followed(node, match)
        version = make_plain_move(match, ana, beto)["version"]

        assert next(stream)["version"] == version
    assert eventually(lambda: version in heard) and not heard[version]
    assert match in readings


def test_a_notification_shows_no_card_and_cannot_be_passed_off_as_another_move(
    node, other, ana, beto, match, heard
):
    with other.stream(match) as stream:
        next(stream)
        until_followed(node, match)
        version = make_plain_move(match, ana, beto)["version"]
        next(stream)
        sealed = eventually(lambda: heard.get(version))
        assert b"plaga" not in b64decode(sealed)

        for forged in (sealed, sealed[::-1], "?"):
            node.call(node.inside.base.hub.send, NEWS, match, (version + 1, forged))
            eventually(lambda forged=forged: heard.get(version + 1) == forged)
        assert held(other, match).version == version

        made = make_plain_move(match, ana, beto)
        assert next(stream)["entry"]["hash"] == made["entry"]["hash"]


def test_notices_of_any_length_arrive_in_order_at_the_nodes_they_are_for(node, other):
    got, here, there = [], node.inside.base, other.inside.base
    stop = there.hub.subscribe(NEWS, "many", lambda _, told: got.append(told))
    places = (EVERY, EVERY, there.uptime.node_id, there.uptime.node_id, "elsewhere")
    told = [((n, "x" * (n * 997 % 7000)), places[n % 5]) for n in range(700)]

    node.call(lambda: [here.hub.send(NEWS, "many", each, to) for each, to in told])

    wanted = [each for each, to in told if to != "elsewhere"]
    eventually(lambda: len(got) >= len(wanted))
    stop()
    assert got == wanted
