"""The relay hashes items in SQL. These tests hash them as the docs say."""

import hashlib

import pytest
import rfc8785
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from app.features.feed.feed import relay
from tests.admin.keys import operator_of
from tests.api.helpers import at_once, finished, without
from tests.cli.running import on_database, run
from tests.feed.helpers import items
from tests.support.api import ok
from tests.support.database import sql
from tests.support.tools import eventually

ADD_ITEMS = """
    INSERT INTO outbox (at, type, public, player_hash)
    SELECT now(), 'player_erased', number % 3 > 0, number::text FROM generate_series(1, 2500) number
"""


def chained(public):
    previous = ""
    for item in public:
        told = {
            name: each for name, each in without(item, "match", "hash").items() if each is not None
        }
        previous = hashlib.sha256(f"feed:{previous}".encode() + rfc8785.dumps(told)).hexdigest()
        yield previous


def signed(node):
    receipt = ok(node.get("/v1/feed/receipt"))
    [key] = ok(node.get("/v1/keys"))["items"]
    message = b"tapete-feed-v1:" + rfc8785.dumps(without(receipt, "signature"))
    verifier = Ed25519PublicKey.from_public_bytes(bytes.fromhex(key["public_key"]))
    verifier.verify(bytes.fromhex(receipt["signature"]), message)
    return receipt["position"], receipt["hash"]


def test_only_public_items_are_chained_and_the_receipt_signs_the_last(start_node):
    node = start_node(remind_seconds=0.05)
    operator, players = operator_of(node), node.players(2)
    assert signed(node) == (0, "")
    waiting = node.started(*players, public=True)["id"]
    eventually(lambda: "turn_waiting" in str(items(operator)))
    ok(operator.post(f"/v1/admin/matches/{waiting}/void", {"reason": "A test."}))
    finished(node, *players)

    last, public, everything = signed(node), items(node), items(operator)

    assert [each["hash"] for each in public] == [*chained(public)]
    assert last == (public[-1]["position"], public[-1]["hash"])
    assert [each for each in everything if each["hash"] is not None] == public
    assert len({each["type"] for each in everything}) == 4
    for item in everything:
        assert item["entry_hash"] == node.log(item["match_id"])[item["version"] - 1]["hash"]


def test_relays_that_race_make_one_chain(database_url, start_node):
    sql(database_url, ADD_ITEMS)
    at_once(*[lambda: on_database(database_url, relay)] * 3)
    node = start_node()

    public = items(node)

    assert (len(public), signed(node)[1]) == (1667, [*chained(public)][-1])
    assert [each["hash"] for each in public] == [*chained(public)]


@pytest.mark.parametrize(
    "edit",
    [
        "DELETE FROM feed WHERE position = 3",
        "DELETE FROM feed WHERE position = 2500",
        "UPDATE feed SET public = false WHERE position = 2500",
        "UPDATE feed SET public = true WHERE position = 3",
        "UPDATE feed SET at = 'infinity' WHERE position = 1000",
        "UPDATE feed SET position = -position WHERE position = 1",
    ],
)
def test_the_audit_finds_any_edit_to_the_feed(database_url, edit):
    sql(database_url, ADD_ITEMS)
    on_database(database_url, relay)
    assert run("audit", "--database-url", database_url).exit_code == 0

    sql(database_url, edit)

    result = run("audit", "--database-url", database_url)
    assert (result.exit_code, "  FAILED  feed  " in result.stdout) == (1, True)
