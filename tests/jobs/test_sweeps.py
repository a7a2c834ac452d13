from tests.api.nodes import Clock
from tests.support.api import Caller, ok
from tests.support.database import sql
from tests.support.tools import eventually

ME = "/v1/players/me"


def test_what_is_spent_is_swept_and_the_rest_stays(start_node, database_url):
    def rows(table, column="1"):
        return [row[0] for row in sql(database_url, f"SELECT {column} FROM {table}")]

    node = start_node(clock=Clock())
    ana, beto = node.players(2)
    ended, going = (node.started(ana, beto)["id"] for _ in range(2))
    node.clock.advance(seconds=60)
    eventually(lambda: len(rows("reminders")) == 2)
    ana.command(ended, "resign")
    ok(ana.post(f"{ME}/recovery-code"), 201)
    ok(ana.post(f"{ME}/links"), 201)
    ok(ana.post(f"{ME}/tickets"), 201)
    claim = "INSERT INTO invitation_claims VALUES ($1, gen_random_uuid(), $1, $2)"
    sql(database_url, claim, ana.id, node.clock.now)
    eventually(lambda: "match_ended" in rows("feed", "type"))

    node.clock.advance(minutes=11)
    eventually(lambda: rows("player_codes", "expires_at") == [None])
    eventually(lambda: rows("reminders", "match_id::text") == [going])
    eventually(lambda: not rows("invitation_claims"))
    assert len(rows("tickets")) == 1

    node.clock.advance(hours=24)
    eventually(lambda: not rows("tickets"))


def test_a_devices_tickets_go_with_it(start_node, database_url):
    node = start_node()
    ana = node.player()
    code = ok(ana.post(f"{ME}/links"), 201)["code"]
    phone = Caller(node.http, **ok(node.post("/v1/tokens", {"code": code}), 201))
    for each in (ana, phone):
        ok(each.post(f"{ME}/tickets"), 201)

    device = ok(ana.get(f"{ME}/devices"))["items"][-1]["id"]
    assert ana.request("DELETE", f"{ME}/devices/{device}").status_code == 204

    assert len(sql(database_url, "TABLE tickets")) == 1
