from types import SimpleNamespace

import pytest
from sqlalchemy import text

from app.feature import Feature
from app.features.feed.consumers import Consumer
from app.server.features import all_features
from tests.api.helpers import finished, metric
from tests.support.database import sql
from tests.support.tools import eventually


@pytest.fixture
def tally(database_url, start_node):
    """A consumer that every node runs. It notes each end, and then fails if it is told to."""
    sql(database_url, "CREATE TABLE tally (n serial, match_id text)")

    async def handle(connection, item):
        note = text("INSERT INTO tally (match_id) VALUES (:id)")
        await connection.execute(note, {"id": item.match.id})
        if item.match.seats[0].name in given.fails_for:
            raise ValueError

    def with_tally(base):
        return [*all_features(base), Feature(jobs=[given.consumer.job(base.database, base.jobs)])]

    given = SimpleNamespace(
        consumer=Consumer("tally", ("match_ended",), handle),
        start_node=lambda: start_node(features=with_tally),
        fails_for=set(),
        noted=lambda: [
            row[0] for row in sql(database_url, "SELECT match_id FROM tally ORDER BY n")
        ],
    )
    return given


def lag(node):
    return metric(node, "tapete_consumer_lag", consumer="tally")


def test_a_consumer_acts_once_on_each_item_however_many_nodes_run_it(tally):
    nodes = [tally.start_node(), tally.start_node()]

    ended = [finished(node, *node.players(2)) for node in nodes * 4]

    eventually(lambda: len(tally.noted()) >= len(ended) and lag(nodes[0]) == 0)
    assert tally.noted() == ended


def test_a_consumer_that_fails_stops_at_the_item_and_takes_it_up_later(tally):
    node = tally.start_node()
    ana, beto, caro = node.players(3)
    tally.fails_for.add("Caro")
    ended = [finished(node, host, beto) for host in (ana, caro, ana)]

    eventually(lambda: tally.noted() == ended[:1] and lag(node) >= 3)
    node.stop()
    tally.fails_for.clear()
    tally.start_node()

    eventually(lambda: len(tally.noted()) >= 3)
    assert tally.noted() == ended


def test_a_consumer_can_be_run_again_from_the_start(tally, database_url):
    node = tally.start_node()
    ended = [finished(node, *node.players(2)) for _ in range(2)]
    eventually(lambda: tally.noted() == ended)

    sql(
        database_url,
        "WITH gone AS (DELETE FROM tally) UPDATE consumers SET position = 0 WHERE name = 'tally'",
    )

    eventually(lambda: tally.noted() == ended)
