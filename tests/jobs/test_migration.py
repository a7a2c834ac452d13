"""What was under way in the tables that `jobs` replaced is finished."""

import uuid

from app.server.backups import recovery
from tests.api.nodes import Node
from tests.released import fixtures as released
from tests.released.test_format_2 import CAST, MATCHES
from tests.support.api import Caller
from tests.support.database import sql
from tests.support.tools import eventually

NEW_ID = "00000000-0000-4000-8000-000000000001"


def test_an_erasure_a_pairing_and_a_quoted_key_come_through(empty_database):
    url, match = empty_database, str(uuid.uuid4())
    ids = {name: each["id"] for name, each in CAST["players"].items()}
    released.load(url, "dump-2.sql")
    sql(url, "INSERT INTO players VALUES ($1, 'Erased', '', now(), NULL, false, true)", NEW_ID)
    sql(url, "INSERT INTO removals VALUES ($1, $2, false, now(), now())", ids["Eva"], NEW_ID)
    pairing = "INSERT INTO pairings VALUES ($1, 'plaga', 2, 30, $2, now())"
    sql(url, pairing, match, [ids["Ana"], ids["Dani"]])
    keyed = """UPDATE entries SET player_id = $1, idempotency_key = $2
               WHERE match_id = $3 AND version = $4"""
    stored = ['"a \\"b\\""', '"both"', "both"]
    for version, key in enumerate(stored, 2):
        sql(url, keyed, ids["Ana"], key, MATCHES["plaga in play"], version)

    recovery.accept_as_it_is(url)

    keys = "SELECT idempotency_key FROM entries WHERE match_id = $1 AND version IN (2, 3, 4)"
    found = sql(url, f"{keys} ORDER BY version", MATCHES["plaga in play"])
    assert [row[0] for row in found] == ['a "b"', '"both"', "both"]
    with Node(url) as node:
        dani = Caller(node.http, **CAST["players"]["Dani"])
        eventually(lambda: match in dani.get("/v1/players/me/invitations").text)
        eventually(lambda: not sql(url, "SELECT FROM players WHERE player_id = $1", ids["Eva"]))
