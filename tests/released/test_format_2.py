"""Today's server, on the database that format version 2 left."""

import json

import pytest
from standardwebhooks import Webhook

from tests.competition.helpers import matches_counted, ratings_of
from tests.competition.test_ratings import agrees_with_the_example
from tests.feed.helpers import WEBHOOKS, Receiver, items
from tests.released.fixtures import KEPT, load, restore
from tests.released.test_old_database import saved, succeeds
from tests.support.api import OVER, Api, Caller, ok
from tests.support.database import sql
from tests.support.tools import eventually

pytestmark = pytest.mark.slow

CAST = json.loads((KEPT / "cast-2.json").read_bytes())
MATCHES = CAST["matches"]


def losses(old, new, path=""):
    """Each place where `new` fails to hold `old`. It may have more fields."""
    if type(old) is not type(new):
        yield f"{path}: {old!r} became {new!r}"
    elif isinstance(old, dict):
        yield from (f"{path}.{name} is gone" for name in old if name not in new)
        for name in old.keys() & new.keys():
            yield from losses(old[name], new[name], f"{path}.{name}")
    elif isinstance(old, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from losses(*pair, f"{path}[{index}]")
    elif old != new:
        yield f"{path}: {old!r} became {new!r}"


class Upgraded(Api):
    def __init__(self, server):
        super().__init__(server.url)
        self.database_url = server.database_url
        self.operator = Caller(self.http, CAST["operator_key"])
        self.people = {name: Caller(self.http, **each) for name, each in CAST["players"].items()}

    def play_out(self, match):
        by_id = {each.id: each for each in self.people.values()}
        for each in by_id.values():
            if match in [it["id"] for it in ok(each.get("/v1/players/me/invitations"))["items"]]:
                ok(each.post(f"/v1/matches/{match}/join"))
        if (view := self.view(match))["status"] == "lobby":
            by_id[view["seats"][view["host"]]["player_id"]].start(match)
        return self.play(match, by_id.values())


@pytest.fixture
def upgraded(empty_database, start_server):
    restore(empty_database, "dump-2.sql")
    with Upgraded(start_server(database_url=empty_database)) as api:
        yield api


def test_all_that_was_stored_is_there(upgraded):
    ana, eva = upgraded.people["Ana"], upgraded.people["Eva"]
    feed = [each | {"match": None} for each in items(upgraded.operator)]
    tournaments = {
        name: ok(upgraded.get(f"/v1/tournaments/{each['id']}"))
        for name, each in CAST["tournaments"].items()
    }
    summaries = ok(upgraded.operator.get("/v1/admin/matches"))["items"]
    erased = upgraded.view(MATCHES["with an erased player"])["seats"][1]

    assert list(losses(CAST["feed"], feed)) == []
    assert list(losses(CAST["tournaments"], tournaments)) == []
    assert list(losses([CAST["seek"]], ok(eva.get("/v1/seeks"))["items"])) == []
    assert [matches_counted(each) for each in upgraded.people.values()] == [[3], [3], [1], [1], [1]]
    assert {each["status"] for each in summaries} == {"lobby", "playing", *OVER}
    assert {each["id"] for each in summaries if each["voided"]} == {
        MATCHES["voided in play"],
        MATCHES["rated, and voided after its end"],
    }
    assert (erased["name"], erased["player_id"][:9]) == ("Erased", "00000000-")
    assert ok(upgraded.post("/v1/tokens", {"code": CAST["recovery_code"]}), 201)["id"] == ana.id
    with upgraded.stream(MATCHES["plaga in play"], ticket=CAST["ticket"]) as stream:
        assert next(stream)["view"] == ana.view(MATCHES["plaga in play"])


def test_its_ratings_are_computed_again_and_equal_those_of_the_example(upgraded):
    eventually(lambda: agrees_with_the_example(upgraded))

    for name, each in upgraded.people.items():
        assert ratings_of(each) != CAST["ratings"][name]
    succeeds("rebuild", "--check", "--database-url", upgraded.database_url)


def test_its_webhook_goes_on_from_where_it_was_with_the_same_secret(upgraded):
    [webhook] = ok(upgraded.operator.get(WEBHOOKS))["items"]
    assert (webhook["active"], webhook["position"]) == (True, CAST["feed"][-1]["position"])
    assert webhook["types"][5:] == ["restored", "invited", "deadline_near"]

    with Receiver() as receiver:
        # Its own receiver is long gone, and its next attempt is in the year 2200.
        sql(upgraded.database_url, "UPDATE webhooks SET url = $1", receiver.url)
        sql(upgraded.database_url, "UPDATE jobs SET due_at = NULL")
        upgraded.people["Ana"].command(MATCHES["plaga in play"], "resign")
        [delivery] = receiver.got(1)

    item = Webhook(CAST["webhook"]["secret"]).verify(delivery.body, delivery.headers)
    assert (item["position"], item["type"]) == (webhook["position"] + 1, "match_ended")


def test_everything_is_played_to_its_end_and_passes_every_audit(upgraded, tmp_path):
    database, dani = ("--database-url", upgraded.database_url), upgraded.people["Dani"]
    cup = f"/v1/tournaments/{CAST['tournaments']['in play']['id']}"

    def invited_to_a_rated_match():
        found = ok(dani.get("/v1/players/me/invitations"))["items"]
        return [each["id"] for each in found if each["rated"]]

    def play_the_tournament_on():
        for each in ok(upgraded.get(f"{cup}/matches"))["items"]:
            upgraded.play_out(each["id"])
        return ok(upgraded.get(cup))["status"] == "finished"

    succeeds("rebuild", "--check", *database)
    ok(dani.post("/v1/seeks", {"game": "cazador", "seats": 2, "turn_seconds": 86400}), 201)
    [sought] = eventually(invited_to_a_rated_match)
    assert upgraded.play_out(sought)["status"] == "finished"
    eventually(play_the_tournament_on, seconds=120)
    assert sum(each["points"] for each in ok(upgraded.get(cup))["standings"]) == 6

    for name, match in MATCHES.items():
        ended = upgraded.play_out(match)
        assert ended["status"] == "finished" or name in CAST["ended"], name
        export = ok(upgraded.get(f"/v1/matches/{match}/export"))
        assert export["entries"][0]["command"]["match_version"] == 2
        receipt = saved(tmp_path / "receipt.json", CAST["receipts"][name])
        succeeds("verify", saved(tmp_path / "export.json", export), "--receipt", receipt)

    eventually(lambda: [each["game"] for each in ratings_of(dani)] == ["cazador", "plaga"])
    succeeds("verify", saved(tmp_path / "old.json", CAST["export"]))
    succeeds("audit", *database)
    succeeds("rebuild", "--check", *database)
    # The old items are chained as the new ones are, and the old tournaments keep their rules.
    cups = [f"--tournament={each['id']}" for each in CAST["tournaments"].values()]
    succeeds("archive", upgraded.url, tmp_path / "archive", *cups)


@pytest.mark.parametrize(
    ("winners", "reason", "draw"),
    [([], "points", True), ([], "last_standing", False), ([0], "x", False)],
)
def test_each_result_that_was_stored_says_whether_it_is_a_draw(
    empty_database, start_server, winners, reason, draw
):
    load(empty_database, "dump-2.sql")
    # No game in the dump can end without a winner, and an installed one could.
    sql(
        empty_database,
        """UPDATE match_summaries
           SET summary = jsonb_set(summary, '{result}', summary->'result' || $1::jsonb)
           WHERE status = 'finished'""",
        json.dumps({"winners": winners, "reason": reason}),
    )
    succeeds("restore", "--nothing-lost", "--database-url", empty_database)

    with Upgraded(start_server(database_url=empty_database)) as api:
        summaries = ok(api.operator.get("/v1/admin/matches"))["items"]

    draws = {(each["status"], each["result"]["draw"]) for each in summaries if each["result"]}
    assert draws == {("finished", draw), ("abandoned", False)}
