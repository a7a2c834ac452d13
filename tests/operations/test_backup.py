"""`tapete backup`, a planned move, and what the two commands refuse."""

import os
import stat
import subprocess

import pytest

from tests.admin.keys import operator_of
from tests.feed.helpers import WEBHOOKS, Receiver, items
from tests.support.api import Api, Caller, ok
from tests.support.database import sql
from tests.support.hosted import pooler_before
from tests.support.server import Server, tapete
from tests.support.tools import require


def succeeds(*arguments, **options):
    done = tapete(*arguments, **options)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    return done.stdout


def refusal(*arguments):
    done = tapete(*arguments)
    [line] = done.stderr.splitlines()
    assert done.returncode != 0
    return line


def test_a_move_from_the_private_database_to_a_postgresql_of_its_own_loses_nothing(
    scratch, empty_database, start_server
):
    private, file = ("--data-dir", scratch / "data"), scratch / "tapete.dump"
    key = succeeds("operator-key", *private).strip()
    with Receiver() as receiver:
        with Server(*private) as server, Api(server.start().url) as api:
            (ana, beto), operator = api.players(2), Caller(api.http, key)
            match = api.play(api.started(ana, beto)["id"], [ana, beto], moves=6)["id"]
            ticket, link = ana.ticket(match), ok(ana.post("/v1/players/me/links"), 201)
            ok(operator.post(WEBHOOKS, {"url": receiver.url}), 201)
            before = ana.view(match), ok(api.get("/v1/keys")), items(operator)

        succeeds("backup", file, *private, umask=0)
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        succeeds("restore", file, "--nothing-lost", "--database-url", empty_database)

        with Api(start_server(database_url=empty_database).url) as api:
            ana, beto, operator = (each.via(api) for each in (ana, beto, operator))
            assert (ana.view(match), ok(api.get("/v1/keys")), items(operator)) == before
            with api.stream(match, ticket=ticket) as stream:
                assert next(stream)["view"] == before[0]
            assert ok(api.post("/v1/tokens", {"code": link["code"]}), 201)["id"] == ana.id
            assert api.play(match, [ana, beto])["status"] == "finished"
            assert ok(api.get(f"/v1/matches/{match}/audit"))["valid"]
            [ended] = receiver.got(1)
    assert (ended.item["position"], ended.item["type"]) == (2, "match_ended")
    assert tapete("rebuild", "--check", "--database-url", empty_database).returncode == 0


def test_a_backup_is_restored_into_a_new_data_directory(start_server, scratch):
    server, file, private = start_server(), scratch / "a b.dump", ("--data-dir", scratch / "new")
    with Api(server.url) as api:
        ana, beto = api.players(2)
        match = api.started(ana, beto)["id"]
    succeeds("backup", file, "--database-url", server.database_url)

    key = succeeds("restore", file, *private).split()[-1]

    with Server(*private) as server, Api(server.start().url) as api:
        assert ana.via(api).view(match)["result"]["reason"] == "restored"
        assert ok(Caller(api.http, key).get("/v1/admin/status"))["players"] == 2


def test_nothing_is_loaded_over_data_or_from_what_is_no_backup(
    database_url, empty_database, tmp_path
):
    good, foreign = tmp_path / "good", tmp_path / "foreign"
    succeeds("backup", good, "--database-url", database_url)
    subprocess.run([require("pg_dump"), "-Fc", "-f", foreign, empty_database], check=True)
    bad = {"empty": b"", "text": b"--\n-- PostgreSQL database dump\n--\n\n" + b"SELECT;\n" * 100}
    for name, content in (bad | {"cut": good.read_bytes()[:-40]}).items():
        (tmp_path / name).write_bytes(content)
    empty = ("--database-url", empty_database)

    assert "is not empty" in refusal("restore", good, "--database-url", database_url)
    assert "holds no data of Tapete's" in refusal("restore", foreign, *empty)
    assert "is no backup that can be loaded" in refusal("restore", tmp_path / "empty", *empty)
    assert "psql" in refusal("restore", tmp_path / "text", *empty)
    assert "pg_restore failed" in refusal("restore", tmp_path / "cut", *empty)
    assert "holds nothing of Tapete's" in refusal("restore", *empty)
    assert sql(empty_database, "SELECT FROM pg_tables WHERE schemaname = 'public'") == []


def test_a_backup_that_fails_leaves_the_last_one_as_it_was(own_postgres, empty_database, tmp_path):
    file = tmp_path / "tapete.dump"
    file.write_text("yesterday's")
    sql(own_postgres.url, "CREATE ROLE nosy LOGIN")
    unprivileged = own_postgres.url.replace("tapete@", "nosy@")

    def backing_up(url, to=file):
        return refusal("backup", to, "--database-url", url)

    assert "permission denied" in backing_up(unprivileged)
    assert "holds nothing of Tapete's" in backing_up(empty_database)
    assert "cannot be written" in backing_up(own_postgres.url, tmp_path / "no" / "folder")
    assert "There is no database in" in refusal("backup", file, "--data-dir", tmp_path / "typo")
    with pooler_before(own_postgres.url) as pooler:
        assert "leads to a pooler" in backing_up(pooler.url)
    assert ([*tmp_path.iterdir()], file.read_text()) == ([file], "yesterday's")


@pytest.mark.parametrize("flags", [(), ("--nothing-lost",)])
def test_a_database_that_is_being_served_is_not_restored(start_server, flags):
    server = start_server()
    with Api(server.url) as api:
        operator, match = operator_of(api, server.database_url), api.started(*api.players(2))

        assert "Stop every node" in refusal(
            "restore", *flags, "--database-url", server.database_url
        )

        assert ok(operator.get(f"/v1/matches/{match['id']}"))["status"] == "playing"


@pytest.mark.parametrize(("answer", "status"), [(b"\n", "playing"), (b"y\n", "abandoned")])
def test_at_a_terminal_a_restore_with_no_file_asks_first(start_server, answer, status):
    server = start_server()
    with Api(server.url) as api:
        match = api.started(*api.players(2))["id"]
    server.stop()
    keyboard, terminal = os.openpty()

    with os.fdopen(keyboard, "wb", buffering=0) as keys, os.fdopen(terminal) as stdin:
        keys.write(answer)
        done = tapete("restore", "--database-url", server.database_url, stdin=stdin)

    assert "abandons every match" in done.stderr
    with Api(server.start().url) as api:
        assert api.view(match)["status"] == status
