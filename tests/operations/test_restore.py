"""A backup is made under play, its matches end and publish their seeds, and then it is restored."""

import hashlib
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime
from threading import Event
from types import SimpleNamespace

import pytest

from app.database.private.account import Account
from tests.admin.keys import operator_of
from tests.competition.helpers import Cup, matches_counted
from tests.feed.helpers import WEBHOOKS, Receiver, following, items, latest
from tests.operations.test_backup import succeeds
from tests.support.api import Api, Caller, ok, problem
from tests.support.database import postgres_of_its_own, scratch_directory, sql
from tests.support.server import Server, tapete
from tests.support.tools import eventually, require

ME = "/v1/players/me"


def copy_files(postgres, to):
    command = [require("pg_basebackup"), "-d", postgres.url, "-D", to.files, "-c", "fast"]
    done = Account.owning(postgres.files).run([*command, "--no-sync"])
    assert done.returncode == 0, done.stderr


def keep_playing(api, players, stop):
    while not stop.is_set():
        api.play(api.started(*players, game="cazador", public=True)["id"], players, moves=5)


@pytest.fixture(scope="module")
def lost():
    """What was backed up, in every way at once, and what happened afterwards."""
    with ExitStack() as stack:
        postgres = stack.enter_context(postgres_of_its_own())
        snapshot, base = (stack.enter_context(postgres_of_its_own(empty=True)) for _ in range(2))
        receiver = stack.enter_context(Receiver())
        file = stack.enter_context(scratch_directory()) / "tapete.dump"
        server = stack.enter_context(Server(database_url=postgres.url)).start()
        api = stack.enter_context(Api(server.url))
        sql(postgres.url, "SELECT pg_create_physical_replication_slot('kept', true)")
        copy_files(postgres, base)

        operator, people = operator_of(api, postgres.url), api.players(6)
        ana, beto, caro, *_, fito = people
        webhook = ok(operator.post(WEBHOOKS, {"url": receiver.url}), 201)
        playing = api.play(api.started(ana, beto, public=True)["id"], people, moves=4)["id"]
        lobby = api.lobby(ana, caro)["id"]
        cup = Cup(operator, *people[:4], game="cazador").start()
        begun, unanswered = cup.round(1, 2)
        cup.begin(begun)
        ticket, link = ana.ticket(playing), ok(ana.post(f"{ME}/links"), 201)["code"]
        recovery = ok(ana.post(f"{ME}/recovery-code"), 201)["code"]
        began, stop = datetime.now(UTC).replace(microsecond=0), Event()
        time.sleep(0.6)  # For a heartbeat, which is what dates a backup.
        with ThreadPoolExecutor(1) as pool:
            others = pool.submit(keep_playing, api, people[3:5], stop)
            try:
                succeeds("backup", file, "--database-url", postgres.url)
                copy_files(postgres, snapshot)
                sql(postgres.url, "SELECT pg_create_restore_point('backup')")
            finally:
                stop.set()
            others.result()
        period = began, datetime.now(UTC)

        ana.start(lobby)
        cup.begin(unanswered)
        published = []
        for each in ok(operator.get("/v1/admin/matches", status="playing", limit=200))["items"]:
            loser = next(it for it in people if it.id == each["seats"][0]["player_id"])
            loser.command(each["id"], "resign")
            published.append(ok(api.get(f"/v1/matches/{each['id']}/export"))["match_id"])
        assert fito.request("DELETE", ME).status_code == 204
        operator.request("DELETE", f"{WEBHOOKS}/{webhook['id']}")
        cursor = latest(operator_of(api, postgres.url, revoke_others=True))
        ana.create()
        with following(ana) as stream:
            next(stream)
        server.stop()
        sql(postgres.url, "SELECT pg_switch_wal()")
        receiver.deliveries.clear()
        yield SimpleNamespace(**locals())


def by_tapete_restore(lost, empty_database):
    return empty_database, [lost.file]


def by_pg_restore(lost, empty_database):
    subprocess.run([require("pg_restore"), "-O", "-d", empty_database, lost.file], check=True)
    refused = tapete("serve", "--port", "0", "--database-url", empty_database)
    [line] = refused.stderr.splitlines()
    assert (refused.returncode, "tapete restore" in line) == (1, True)
    return empty_database, []


def from_a_snapshot(lost, _):
    lost.snapshot.start()
    return lost.snapshot.url, []


def to_a_point_in_time(lost, _):
    files = lost.base.files
    with (files / "postgresql.auto.conf").open("a") as settings:
        settings.write(f"restore_command = 'cp {lost.postgres.files}/pg_wal/%f %p'\n")
        settings.write("recovery_target_name = 'backup'\nrecovery_target_action = 'promote'\n")
    (files / "recovery.signal").touch()
    Account.owning(files).give(files / "recovery.signal")
    lost.base.start()
    eventually(lambda: not sql(lost.base.url, "SELECT pg_is_in_recovery()")[0][0])
    return lost.base.url, []


@pytest.mark.parametrize(
    "way", [by_tapete_restore, by_pg_restore, from_a_snapshot, to_a_point_in_time]
)
def test_a_restore_is_made_safe(way, lost, empty_database, start_server):
    url, file = way(lost, empty_database)

    printed = succeeds("restore", *file, "--database-url", url)

    as_of = datetime.fromisoformat(printed.split(" as of ")[1].split()[0].rstrip("."))
    assert lost.period[0] <= as_of <= lost.period[1]
    assert "bans, erasures and sign-outs must be made again" in printed
    with Server(database_url=url) as server, Api(server.start().url) as api:
        operator = Caller(api.http, printed.split()[-1])
        people = [each.via(api) for each in lost.people]
        no_published_match_plays_on(lost, api, *people[:2])
        nothing_revoked_returns(lost, api, operator, people[0])
        followers_miss_nothing(lost, url, api, operator, people[0])
        the_tournament_finishes(lost, api, operator, people[:4])
    for command in (["audit"], ["rebuild", "--check"]):
        assert tapete(*command, "--database-url", url).returncode == 0


def no_published_match_plays_on(lost, api, ana, beto):
    answers = [api.get(f"/v1/matches/{each}") for each in lost.published]
    held = {each.json()["id"]: each.json() for each in answers if each.status_code != 404}
    assert {lost.playing, lost.lobby, lost.begun["id"], lost.unanswered["id"]} < held.keys()
    assert {(each["status"], each["result"]["reason"]) for each in held.values()} == {
        ("abandoned", "restored")
    }
    assert problem(beto.send(lost.playing, "resign")) == (409, "match_over")
    export = ok(api.get(f"/v1/matches/{lost.playing}/export"))
    assert export["entries"][-1]["command"] == {"type": "abandon", "cause": "restored"}
    rematch = ok(ana.post(f"/v1/matches/{lost.playing}/rematch"))
    assert rematch["commitment"] != held[lost.playing]["commitment"]


def nothing_revoked_returns(lost, api, operator, ana):
    assert lost.operator.via(api).get("/v1/admin/status").status_code == 401
    assert ana.ticket(lost.playing) != lost.ticket
    assert api.get(f"/v1/matches/{lost.playing}/stream", ticket=lost.ticket).status_code == 401
    assert problem(api.post("/v1/tokens", {"code": lost.link})) == (404, "code_not_found")
    assert ok(api.post("/v1/tokens", {"code": lost.recovery}), 201)["id"] == ana.id
    assert [each["active"] for each in ok(operator.get(WEBHOOKS))["items"]] == [False]
    erased = hashlib.sha256(lost.fito.id.encode()).hexdigest()
    found = ok(operator.get("/v1/admin/players", q=erased))["items"]
    assert [each["id"] for each in found] == [lost.fito.id]


def followers_miss_nothing(lost, url, api, operator, ana):
    def behind():
        status = ok(operator.get("/v1/admin/status"))
        return [each["behind"] for each in status["projections"] + status["webhooks"]]

    # The tournament invites its tables again, which adds to the feed.
    directing = "SELECT FROM jobs WHERE kind = 'direct_tournament' AND since IS NOT NULL"
    eventually(lambda: not any(behind()[:-1]) and not sql(url, directing))
    latest(operator)
    everything, (restored, *later) = items(operator), items(operator, lost.cursor)
    held = everything[: -len(later) - 1]
    assert (restored["type"], restored["back_to"]) == ("restored", held[-1]["position"])
    assert restored["back_to"] < lost.cursor < lost.period[1].timestamp() * 1000
    assert restored["position"] > lost.period[1].timestamp() * 1000
    assert [each["position"] - restored["position"] for each in later] == [
        *range(1, len(later) + 1)
    ]
    assert items(api, lost.cursor)[0] == restored
    with following(ana, last_event_id=lost.stream.last_id) as stream:
        assert stream.until(lost.playing, 1)[-1]["result"]["reason"] == "restored"

    [webhook] = ok(operator.get(WEBHOOKS))["items"]
    missed = [each["position"] for each in items(operator, webhook["position"])]
    assert (lost.receiver.deliveries, behind()[-1]) == ([], len(missed))
    ok(operator.request("PATCH", f"{WEBHOOKS}/{webhook['id']}", json={"active": True}))
    assert [each.item["position"] for each in lost.receiver.got(len(missed))] == missed
    eventually(lambda: not any(behind()))
    operator.request("DELETE", f"{WEBHOOKS}/{webhook['id']}")
    lost.receiver.deliveries.clear()


def the_tournament_finishes(lost, api, operator, entrants):
    cup = Cup.__new__(Cup)
    cup.creator, cup.path, cup.players = operator, lost.cup.path, {it.id: it for it in entrants}
    again = [each for each in cup.round(1, 4) if each["status"] == "lobby"]
    assert sorted(each["invited"] for each in again) == sorted(
        each["invited"] for each in (lost.begun, lost.unanswered)
    )
    for number in (1, 2, 3):
        for match in again if number == 1 else cup.round(number, 2):
            max(cup.begin(match), key=lambda it: it.name).command(match["id"], "resign")

    assert cup.finished() == {"Ana": 3, "Beto": 2, "Caro": 1, "Dani": 0}
    assert [each["played"] for each in cup.read()["standings"]] == [3] * 4
    eventually(lambda: matches_counted(entrants[0]) == [3])
