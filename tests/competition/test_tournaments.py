import pytest
from sqlalchemy import text

from app.features.tournaments import rebuild
from tests.api.helpers import refused_for
from tests.api.nodes import Node
from tests.cli.running import on_database
from tests.competition.helpers import TERMS, Cup, matches_counted
from tests.matchmaking.helpers import decline, invitations, join
from tests.support.api import ok, problem
from tests.support.database import sql
from tests.support.server import tapete
from tests.support.tools import eventually


def test_the_operators_round_robin_is_rated_and_a_void_corrects_it(node, operator):
    ana, *_ = players = node.players(3)
    cup = Cup(operator, *players).start()
    for number in (1, 2, 3):
        [match] = cup.round(number, 1)
        assert match["rated"] and match["public"]
        max(cup.begin(match), key=lambda each: each.name).command(match["id"], "resign")
    assert cup.finished() == {"Ana": 2, "Beto": 1, "Caro": 0}
    assert cup.read() in ok(node.get("/v1/tournaments"))["items"]
    eventually(lambda: matches_counted(ana) == [2])
    actions = ok(operator.get("/v1/admin/actions"))["items"]
    assert [each["action"] for each in actions[:2]] == ["start_tournament", "create_tournament"]

    hers = next(each for each in cup.matches() if ana.id in str(each["seats"]))
    ok(operator.post(f"/v1/admin/matches/{hers['id']}/void", {"reason": "A test."}))
    eventually(lambda: cup.points()["Ana"] == 1)
    standings = cup.read()["standings"]
    assert [each["played"] for each in standings] == [2] * 3
    assert cup.ranks()["Caro"] == 3


def test_a_swiss_table_shares_out_points_and_a_bye_gives_one(node):
    players = node.players(4)
    cup = Cup(players[0], *players, format="swiss", seats=3, rounds=1).start()
    [match] = cup.round(1, 1)
    assert not match["rated"] and not match["public"]
    for each in cup.begin(match)[:2]:
        each.command(match["id"], "resign")
    assert cup.finished() == {"Ana": 0, "Beto": 0.5, "Caro": 1, "Dani": 1}
    assert cup.id not in node.get("/v1/tournaments").text


def test_no_decline_no_show_or_void_stalls_a_round(node, operator):
    ana, beto, _, dani, eva, _ = players = node.players(6)
    cup = Cup(ana, *players, format="swiss", rounds=1, lobby_seconds=20).start()
    voided, unanswered, declined = (each["id"] for each in cup.round(1, 3))
    ok(join(beto, declined)), ok(decline(beto, declined))
    ok(join(dani, unanswered)), ok(join(eva, voided))
    ok(operator.post(f"/v1/admin/matches/{voided}/void", {"reason": "A test."}))
    node.clock.advance(seconds=21)
    assert cup.finished() == {"Ana": 1, "Beto": 0, "Caro": 0, "Dani": 1, "Eva": 0, "Fito": 0}


@pytest.mark.slow
def test_no_withdrawal_ban_or_erasure_stalls_a_round(node, operator):
    _, beto, _, dani, _, fito = players = node.players(6)
    cup = Cup(operator, *players, format="swiss", rounds=2).start()
    erased, banned, withdrawn = cup.round(1, 3)
    cup.begin(withdrawn)
    assert beto.request("DELETE", f"{cup.path}/entries/me").status_code == 204
    ok(operator.request("PATCH", f"/v1/admin/players/{dani.id}", json={"banned": True}))
    assert fito.request("DELETE", "/v1/players/me").status_code == 204
    [match] = cup.round(2, 1)
    actors = [node.log(each["id"])[-1]["by"] for each in (erased, banned, withdrawn)]
    assert actors == ["player", "server", "player"]
    ok(decline(players[0], match["id"]))
    assert cup.finished() == {"Ana": 1, "Caro": 2, "Eva": 2, "Beto": 0, "Dani": 0, "Erased": 0}
    for table in ("tournaments", "tournament_events", "tournament_players"):
        assert fito.id not in str(sql(node.database_url, f"SELECT t::text FROM {table} t"))

    before = cup.read(), cup.matches()
    rebuild = ["rebuild", "--database-url", node.database_url]
    eventually(lambda: tapete(*rebuild, "--check").returncode == 0)
    sql(node.database_url, "TRUNCATE tournaments, tournament_matches, tournament_players")
    assert f"tournament {cup.id}  DIFFERS" in tapete(*rebuild, "--check").stdout
    assert tapete(*rebuild).returncode == 0
    assert (cup.read(), cup.matches()) == before


def test_only_its_creator_starts_or_cancels_and_cancelling_ends_the_invitations(node, operator):
    ana, beto, caro = node.players(3)
    cup = Cup(ana, beto, beto)
    assert problem(ana.post(f"{cup.path}/start")) == (409, "not_enough_players")
    ok(caro.post(f"{cup.path}/entries"), 201)
    assert problem(beto.post(f"{cup.path}/start")) == (403, "not_organiser")
    assert problem(beto.post(f"{cup.path}/cancel")) == (403, "not_organiser")
    assert problem(operator.post(f"{cup.path}/start")) == (403, "not_organiser")
    cup.start()
    assert problem(ana.post(f"{cup.path}/entries")) == (409, "tournament_started")
    assert len(invitations(beto)) == 1
    assert ok(ana.post(f"{cup.path}/cancel"))["status"] == "cancelled"
    eventually(lambda: not invitations(beto))
    [match] = cup.matches()
    assert (match["result"]["reason"], match["voided"]) == ("cancelled", False)
    assert problem(ana.post(f"{cup.path}/start")) == (409, "tournament_over")
    assert problem(node.get("/v1/tournaments/nothing")) == (404, "tournament_not_found")


def test_a_repeat_with_the_same_key_opens_nothing(node):
    ana, key = node.player(), {"Idempotency-Key": "one"}
    body = TERMS | {"game": "cazador"}
    first = ok(ana.post("/v1/tournaments", body, key), 201)
    assert ok(ana.post("/v1/tournaments", body, key), 201) == first
    assert ok(node.player().post("/v1/tournaments", body, key), 201)["id"] != first["id"]
    assert problem(ana.post("/v1/tournaments", TERMS, key))[1] == "idempotency_key_reused"


@pytest.mark.parametrize(
    "wrong", [{"seats": 3}, {"rounds": 2}, {"name": " "}, {"seats": 9, "format": "swiss"}]
)
def test_impossible_terms_are_refused_by_name(node, wrong):
    refused_for(node.player().post("/v1/tournaments", TERMS | wrong), next(iter(wrong)))


def test_a_score_writes_its_event_and_leaves_the_stored_state_alone(node):
    players = node.players(4)
    cup = Cup(players[0], *players, format="swiss", rounds=2).start()
    first, _ = cup.round(1, 2)
    stored = "SELECT state, ctid::text FROM tournaments WHERE tournament_id = $1"
    before = sql(node.database_url, stored, cup.id)

    cup.begin(first)[0].command(first["id"], "resign")

    eventually(lambda: sum(cup.points().values()) == 1)
    assert sql(node.database_url, stored, cup.id) == before
    assert (
        on_database(node.database_url, lambda it: rebuild.PROJECTION.reconcile(it, cup.id, False))
        == []
    )


def test_rebuilding_one_tournament_reads_no_rows_of_the_others(database_url):
    with Node(database_url) as node:
        cup = Cup(node.player(), *node.players(2))
    others = """
        WITH ids AS MATERIALIZED (SELECT gen_random_uuid() AS id FROM generate_series(1, 2000)),
        heads AS (
            INSERT INTO tournaments
            SELECT id, created_at, public, entrants, state, version FROM tournaments, ids
        ), logs AS (
            INSERT INTO tournament_events SELECT id, version, at, event FROM tournament_events, ids
        )
        INSERT INTO tournament_players SELECT player_id, id FROM tournament_players, ids
    """
    read = """SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_xact_user_tables
              WHERE relname LIKE 'tournament%'"""
    sql(database_url, others)

    async def rows_read(database):
        async with database.transaction() as connection:
            assert await rebuild._compare(connection, cup.id, False) == []
            return await connection.scalar(text(read))

    assert on_database(database_url, rows_read) < 20
