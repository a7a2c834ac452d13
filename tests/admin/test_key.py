"""`tapete operator-key`, and what the key can and cannot do."""

from tests.admin.keys import operator_of
from tests.cli.running import run
from tests.support.api import Caller, ok, problem
from tests.support.database import sql


def new_key(node, *flags):
    result = run("operator-key", "--database-url", node.database_url, *flags)
    (key,) = result.stdout.splitlines()
    return Caller(node.http, key)


def test_each_key_works_until_a_later_one_revokes_the_others(node):
    first, second = new_key(node), new_key(node)
    assert [each.get("/v1/admin/status").status_code for each in (first, second)] == [200, 200]
    third = new_key(node, "--revoke-others")
    answers = [each.get("/v1/admin/status").status_code for each in (first, second, third)]
    assert answers == [401, 401, 200]
    actions = ok(third.get("/v1/admin/actions", limit=2))["items"]
    assert [each["action"] for each in actions] == ["replace_keys", "create_key"]


def test_only_the_hash_of_a_key_is_stored(node, operator):
    stored = repr(sql(node.database_url, "SELECT * FROM operator_keys"))
    assert operator.token.removeprefix("op_") not in stored


def test_a_key_can_be_made_before_the_first_start(empty_database):
    assert run("operator-key", "--database-url", empty_database).stdout.startswith("op_")


def test_a_database_that_cannot_be_used_is_one_line(database_url):
    result = run("operator-key", "--database-url", database_url.replace("tapete_test", "missing"))
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)


def test_the_key_sees_what_a_spectator_sees_and_holds_no_seat(node, operator):
    ana, beto = node.players(2)
    for match in (node.lobby(ana)["id"], node.started(ana, beto)["id"]):
        assert operator.view(match) == node.view(match)
        assert operator.log(match) == node.log(match)
        assert problem(operator.get(f"/v1/matches/{match}", seat=0)) == (403, "not_your_seat")
        assert problem(operator.send(match, "resign")) == (401, "unauthenticated")


def test_revoking_a_key_ends_its_streams_on_every_node(node, twin, operator):
    with twin.http.stream("GET", "/v1/feed/stream", headers=operator.headers) as response:
        assert response.status_code == 200
        operator_of(node, revoke_others=True)
        assert b"data:" not in response.read()
