"""Long matches, and the reads that are long by nature."""

import asyncio

import msgspec
import pytest

from app.eventstore import log
from app.features.audits import auditing
from app.features.matches import bots
from app.features.matches.live import live_match, updates
from app.features.matches.live.steps import BLOCK, UNPACKED, Steps
from app.http.client_connection import ClientConnection
from app.http.limits import Busy, RateLimited, Workload
from app.runtime.pacing import Lane
from domain.match import views
from domain.match.commands import Resign
from tests.api.helpers import at_once, finished, versions, wire
from tests.audit.recording import Recording, compost, verdict
from tests.cli.running import store
from tests.support.api import ok, problem
from tests.support.tools import eventually

ENTRIES = 700
LONG_READS = ("export", "audit", "transcript", "log?limit=1000")


@pytest.fixture(scope="module")
def recording():
    played = Recording("plaga", ("Ana", "Ñandú")).start().play(ENTRIES - 4, choose=compost)
    return played.act(0, Resign())


@pytest.fixture
def path(database_url, recording):
    return f"/v1/matches/{store(database_url, recording)[0]}"


def plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def test_packed_entries_give_the_same_steps(recording):
    steps = Steps(recording.match.game)
    for step in recording.steps:
        steps.add(step)

    assert len(steps.recent) <= UNPACKED + BLOCK
    for version in (0, 1, BLOCK - 1, BLOCK, BLOCK + 1, ENTRIES - UNPACKED, ENTRIES - 1, ENTRIES):
        later, expected = list(steps.after(version)), recording.steps[version:]
        assert [step.match for step in later] == [step.match for step in expected]
        assert plain([step.entry for step in later]) == plain([step.entry for step in expected])


def test_a_long_match_reads_whole_in_every_way(start_node, recording, path):
    node, match = start_node(), recording.match.id
    export = node.get(f"{path}/export", {"Accept-Encoding": "identity"})
    with node.stream(match, after=0) as stream:
        sent = list(stream)

    assert "content-length" not in export.headers
    assert export.json()["entries"] == recording.export()["entries"]
    assert ok(node.get(f"{path}/export"))["entries"] == export.json()["entries"]
    assert verdict(export.content).valid
    assert ok(node.get(f"{path}/audit"))["valid"]
    assert node.request("HEAD", f"{path}/export").status_code == 200
    assert versions(sent) == list(range(1, ENTRIES + 1))
    assert [update["entry"] for update in sent] == node.log(match)
    assert node.view(match, version=40) == plain(views.view(recording.steps[39].match, None))
    told = node.get(f"{path}/transcript").text
    assert told.endswith(node.get(f"{path}/transcript", after=39).text)
    assert {int(line.partition(".")[0]) for line in told.splitlines()} == set(versions(sent))


def test_many_who_ask_for_a_cold_match_share_one_reading(start_node, path, monkeypatch):
    node, starts, read_from = start_node(), [], log.read_from

    async def counted(database, match_id, known):
        starts.append(known)
        return await read_from(database, match_id, known)

    monkeypatch.setattr(log, "read_from", counted)
    answers = at_once(*[lambda: node.get(path).status_code] * 10)

    assert (answers, starts.count(0)) == ([200] * 10, 1)


def test_a_class_behind_one_address_replays_and_audits_unhindered(start_node):
    node = start_node(rate_limits=True)
    match = finished(node, *node.players(2))

    def pupil():
        return {node.get(f"/v1/matches/{match}/{read}").status_code for read in LONG_READS}

    assert at_once(*[pupil] * 40) == [{200}] * 40


def test_an_address_that_has_used_its_time_is_told_when_to_come_back(start_node, path, monkeypatch):
    monkeypatch.setattr(Workload, "SECONDS_A_MINUTE", 1e-4)
    node = start_node(rate_limits=True)
    ok(node.get(f"{path}/audit"))

    for read in LONG_READS:
        answer = node.get(f"{path}/{read}")
        assert problem(answer) == (429, "rate_limited")
        assert int(answer.headers["retry-after"]) > 1
    assert node.get(f"{path}/stream", after=0).text.startswith("retry: ")
    assert ok(node.get(path))["version"] == ENTRIES
    assert finished(node, *node.players(2))


def test_an_audit_stops_when_its_client_goes(start_node, path, monkeypatch):
    node, read, entry = start_node(), [], auditing._entry
    monkeypatch.setattr(Workload, "UNDER_WAY", 1)

    with wire(node) as connection:

        def hang_up(document):
            read.append(document)
            connection.close()
            return entry(document)

        monkeypatch.setattr(auditing, "_entry", hang_up)
        connection.sendall(f"GET {path}/audit HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        eventually(lambda: read)

    assert node.get(f"{path}/transcript").is_success  # It has waited for the audit's place.
    assert len(read) < ENTRIES / 2


def test_a_few_are_under_way_more_wait_while_their_client_does_and_the_rest_are_refused():
    async def crowd():
        workload, begun = Workload(enforced=False), []

        async def work(address, client):
            async with workload.place(address, client):
                begun.append(address)
                await asyncio.Event().wait()

        clients = [ClientConnection() for _ in range(Workload.UNDER_WAY + Workload.WAITING)]
        tasks = [asyncio.create_task(work("greedy", client)) for client in clients]
        await asyncio.sleep(0)
        with pytest.raises(RateLimited):
            await work("greedy", ClientConnection())
        async with workload.place("other", ClientConnection()):
            begun.append("other")
        clients[-1].close()
        with pytest.raises(Busy):
            await tasks[-1]
        return begun

    assert asyncio.run(crowd()) == ["greedy"] * Workload.UNDER_WAY + ["other"]


@pytest.mark.parametrize(
    ("in_all", "address", "refusal"),
    [(2, "first", RateLimited), (1, "second", Busy), (1, "first", Busy)],
)
def test_a_wait_in_vain_is_the_addresss_fault_unless_the_node_is_full(
    monkeypatch, in_all, address, refusal
):
    for name, value in {"UNDER_WAY": 1, "UNDER_WAY_IN_ALL": in_all, "TIMEOUT_SECONDS": 0}.items():
        monkeypatch.setattr(Workload, name, value)

    async def wait():
        workload = Workload(enforced=True)
        async with workload.place("first", ClientConnection()):
            with pytest.raises(refusal):
                await workload.place(address, ClientConnection()).__aenter__()

    asyncio.run(wait())


def test_matches_left_to_bots_wait_for_a_place_and_a_persons_bots_do_not(start_node, monkeypatch):
    monkeypatch.setattr(bots, "MOST_ALONE", 1)
    node = start_node(bot_delay=0.05)
    ana = node.player()

    def with_bots(count, *commands):
        match = ana.create()["id"]
        for command in (*["add_bot"] * count, "start", *commands):
            view = ana.command(match, command)["view"]
        return view

    first, second = with_bots(5, "resign"), with_bots(5, "resign")
    node.play(with_bots(1)["id"], [ana], moves=3)

    eventually(lambda: node.view(first["id"])["version"] > first["version"])
    # One move may have been on its way when she resigned.
    assert node.view(second["id"])["version"] <= second["version"] + 1


def test_bulky_views_are_made_in_the_callers_turn_and_are_not_kept(start_node, monkeypatch):
    for module in (live_match, updates):
        monkeypatch.setattr(module, "BULKY_BYTES", 100)
    lanes, run = [], Lane.run
    monkeypatch.setattr(Lane, "run", lambda lane, work: lanes.append(lane) or run(lane, work))
    ana = start_node().player()
    match = ana.create()["id"]
    ana.view(match)
    assert not lanes

    with ana.stream(match, after=1) as stream:
        update = ana.command(match, "add_bot")
        assert next(stream) == update
    assert ana.view(match) == update["view"]
    assert len(lanes) == 3

    kept = updates.Updates(Recording("plaga").steps[0], None)
    assert kept.seen_by(None, None) and not kept.by_audience
