"""Today's server, on the database that the release left."""

import json

import pytest

from tests.released.fixtures import CAST, HELD, MATCHES, player, players, restore
from tests.support.api import OVER, Api, Caller, ok, problem
from tests.support.database import fresh_database
from tests.support.server import Server, tapete

pytestmark = pytest.mark.slow


def succeeds(*arguments):
    done = tapete(*arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def saved(file, document):
    file.write_text(json.dumps(document))
    return file


@pytest.fixture(scope="module")
def untouched(postgres_url):
    """For tests that change nothing."""
    with fresh_database(postgres_url) as url:
        restore(url)
        with Server(database_url=url) as server, Api(server.start().url) as api:
            yield api


@pytest.fixture
def upgraded(empty_database, start_server):
    """For one test to change."""
    restore(empty_database)
    with Api(start_server(database_url=empty_database).url) as api:
        yield api


def test_every_old_match_stands_where_it_stood(untouched):
    for name, old in HELD["standing"].items():
        view = untouched.view(MATCHES[name])

        assert {field: view[field] for field in old} == old, name


def test_repeating_old_requests_with_their_keys_changes_nothing(untouched):
    def matches():
        return [ok(each.get("/v1/players/me/matches")) for each in players(untouched)]

    before = matches()
    for each in HELD["keyed"]:
        # Latin-1 gives each character one byte, so a key can hold any bytes.
        headers = {name: value.encode("latin-1") for name, value in each["headers"].items()}
        assert untouched.post(each["url"], each["body"], headers).status_code == each["status"]

    assert matches() == before


def test_an_old_ticket_follows_new_moves_until_an_old_unused_token_revokes_it(upgraded):
    ana, match = player(upgraded, "Ana"), MATCHES["plaga in play"]
    with upgraded.stream(match, ticket=CAST["ticket"]) as stream:
        version = next(stream)["version"]
        upgraded.play(match, players(upgraded), moves=1)
        assert next(stream)["view"] == ana.view(match, version=version + 1)

    assert ok(Caller(upgraded.http, CAST["unused_token"]).get("/v1/players/me"))["id"] == ana.id

    assert problem(ana.get("/v1/players/me")) == (401, "unauthenticated")
    with upgraded.stream(match, ticket=CAST["ticket"]) as stream:
        assert stream.response.status_code == 401


def play_out(api, match):
    everyone, view = players(api), api.view(match)
    if view["status"] == "lobby":
        [host] = [each for each in everyone if each.id == view["seats"][view["host"]]["player_id"]]
        player(api, "Beto").join(host.view(match)["code"])
        host.start(match)
    return api.play(match, everyone)


def test_old_matches_are_played_to_their_end_and_pass_every_audit(
    upgraded, empty_database, tmp_path
):
    database = ("--database-url", empty_database)
    succeeds("rebuild", "--check", *database)
    [key] = [each for each in ok(upgraded.get("/v1/keys"))["items"] if not each["retired"]]

    for name, match in MATCHES.items():
        url = f"/v1/matches/{match}"
        old = HELD["standing"][name]
        ended = play_out(upgraded, match)
        assert ended["status"] == (old["status"] if old["status"] in OVER else "finished"), name
        assert ended["rules_version"] == old["rules_version"]
        assert ok(upgraded.get(f"{url}/audit"))["valid"], name

        earlier = [each for each in CAST["retired_key_receipts"] if each["match_id"] == match]
        arguments = [saved(tmp_path / "export.json", ok(upgraded.get(f"{url}/export")))]
        for number, receipt in enumerate(HELD["receipts"][name] + earlier):
            arguments += ["--receipt", saved(tmp_path / f"{number}.json", receipt)]
        verdict = succeeds("verify", *arguments, "--public-key", key["public_key"], "--json")
        checks = {check["name"]: check["ok"] for check in json.loads(verdict)["checks"]}
        # Not every old match was sent entropy.
        assert checks.pop("deal") is not False, name
        assert checks.pop("authors") is not False, name
        assert set(checks.values()) == {True}, name

    succeeds("audit", *database)
    succeeds("rebuild", "--check", *database)


def test_old_matches_take_rematches(upgraded):
    beto, caro = player(upgraded, "Beto"), player(upgraded, "Caro")
    fresh = f"/v1/matches/{MATCHES['resigned, with no rematch yet']}/rematch"
    asked = f"/v1/matches/{MATCHES['plaga finished']}/rematch"

    made, joined = ok(beto.post(fresh)), ok(caro.post(fresh))

    assert (joined["id"], joined["you"]) == (made["id"], 1)
    assert ok(player(upgraded, "Ana").post(asked))["id"] == MATCHES["rematch"]


@pytest.mark.parametrize("name", HELD["exports"])
def test_an_export_that_the_release_gave_still_verifies(name, tmp_path):
    export = HELD["exports"][name]

    assert json.loads(succeeds("verify", saved(tmp_path / "old.json", export), "--json"))["valid"]
