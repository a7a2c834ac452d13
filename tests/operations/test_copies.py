"""What `tapete serve` takes for a restored copy, and what it does not."""

import subprocess

import pytest

from app.database.private.account import Account
from app.database.private.cluster import Cluster
from tests.feed.helpers import items
from tests.operations.test_backup import succeeds
from tests.released.fixtures import load
from tests.support.api import Api, ok, problem
from tests.support.database import OwnPostgres, sql
from tests.support.hosted import replicated_postgres
from tests.support.server import Server, tapete
from tests.support.tools import eventually, require


def is_refused(url):
    done = tapete("serve", "--port", "0", "--database-url", url, timeout=30)
    return done.returncode == 1 and "run `tapete restore`" in done.stderr


def match_in_play(url):
    with Server(database_url=url) as server, Api(server.start().url) as api:
        return api.started(*api.players(2), public=True)["id"]


def plays_on(url, match):
    with Server(database_url=url) as server, Api(server.start().url) as api:
        eventually(lambda: items(api))
        return api.view(match)["status"] == "playing" and len(items(api)) == 1


def test_a_restart_a_crash_a_vacuum_full_and_a_freeze_are_no_copy(own_postgres):
    match = match_in_play(own_postgres.url)

    for upkeep in ("VACUUM FULL", "VACUUM FREEZE", "VACUUM (FULL, FREEZE)", "REINDEX TABLE origin"):
        sql(own_postgres.url, upkeep)
    for ending in (own_postgres.stop, own_postgres.crash):
        ending()
        own_postgres.start()

    assert plays_on(own_postgres.url, match)


def test_a_failover_is_no_copy():
    with replicated_postgres() as pair:
        match = match_in_play(pair.url)

        pair.primary.crash()
        pair.promote()
        pair.copy_to_standby()
        pair.start_standby()

        assert plays_on(pair.url, match)


def test_pg_upgrade_is_no_copy(own_postgres, scratch):
    match, new = match_in_play(own_postgres.url), OwnPostgres(scratch)
    programs, account = (
        require("initdb").removesuffix("/initdb"),
        Account.owning(own_postgres.files),
    )
    Cluster(scratch).create()
    new.start()
    sql(new.url.replace("/tapete?", "/postgres?"), "DROP DATABASE tapete")
    for each in (own_postgres, new):
        each.stop()
    upgrade = [
        f"{programs}/pg_upgrade",
        "-U",
        "tapete",
        "-b",
        programs,
        "-B",
        programs,
        "--no-sync",
    ]
    in_its_folder = ["sh", "-c", 'cd "$0" && exec "$@"', new.files.parent]
    done = account.run([*in_its_folder, *upgrade, "-d", own_postgres.files, "-D", new.files])
    assert done.returncode == 0, done.stdout

    try:
        new.start()
        assert plays_on(new.url, match)
    finally:
        new.stop()


@pytest.mark.parametrize("dump", ["dump.sql", "dump-2.sql"])
def test_a_backup_of_an_earlier_release_is_a_copy_too_and_is_made_safe(empty_database, dump):
    load(empty_database, dump)
    assert is_refused(empty_database)

    succeeds("restore", "--database-url", empty_database)

    with Server(database_url=empty_database) as server:
        server.start()
        going = "SELECT FROM match_summaries WHERE summary -> 'result' = 'null'"
        # A tournament's table is played again.
        assert sql(empty_database, f"{going} AND created_at > '2199-01-01'") == []
    assert tapete("audit", "--database-url", empty_database).returncode == 0


def test_a_copy_that_an_earlier_release_went_on_serving_is_upgraded_as_it_is(empty_database):
    load(empty_database, "dump-2.sql")
    sql(empty_database, "UPDATE signing_keys SET retired = retired")  # As a node that starts does.

    with Server(database_url=empty_database) as server, Api(server.start().url) as api:
        assert ok(api.get("/v1/matches", status="playing"))["items"]


def test_a_restore_that_was_cut_short_is_not_served_and_can_be_run_again(database_url):
    match, database = match_in_play(database_url), ("--database-url", database_url)
    sql(database_url, "ALTER TABLE operator_keys ADD CONSTRAINT no_room CHECK (false)")
    assert tapete("restore", *database).returncode == 1
    assert is_refused(database_url)
    sql(database_url, "ALTER TABLE operator_keys DROP CONSTRAINT no_room")

    succeeds("restore", *database)

    with Server(database_url=database_url) as server, Api(server.start().url) as api:
        assert [each["events"][-1]["type"] for each in api.log(match)[-2:]] == [
            "seats_awaited",
            "match_ended",
        ]


def test_a_node_stops_answering_when_a_copy_takes_the_place_of_its_database(start_server, tmp_path):
    server, file = start_server(), tmp_path / "tapete.dump"
    with Api(server.url) as api:
        ana, beto = api.players(2)
        match = api.started(ana, beto)["id"]
        succeeds("backup", file, "--database-url", server.database_url)
        replace = [require("pg_restore"), "--clean", "-1", "-d", server.database_url, file]
        eventually(lambda: subprocess.run(replace).returncode == 0)

        eventually(lambda: '"cause":"restored_copy"' in server.log)

        for refused in (ana.send(match, "resign"), ana.get(f"/v1/matches/{match}")):
            assert problem(refused) == (503, "unavailable")
            assert "tapete restore" in refused.json()["detail"]
