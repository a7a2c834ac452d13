import pytest

from app.features.presence import presence
from tests.feed.helpers import following
from tests.support.api import ok
from tests.support.database import sql
from tests.support.tools import eventually


@pytest.fixture
def brief_lingering(monkeypatch):
    monkeypatch.setattr(presence, "LINGER_SECONDS", 0.1)


def present(node, match):
    seats = ok(node.get(f"/v1/matches/{match}/presence"))["seats"]
    assert [each["seat"] for each in seats] == list(range(len(seats)))
    return [each["present"] for each in seats]


def test_a_request_makes_a_player_present_at_once_here_and_soon_elsewhere(node, other, ana):
    match = ana.create(bots=["easy"])["id"]
    assert present(node, match) == [True, True]
    eventually(lambda: present(other, match) == [True, True])


@pytest.mark.usefixtures("brief_lingering")
def test_waiting_counts_on_that_match_or_on_ones_own_stream(node, other, ana, beto, caro):
    match, another = node.lobby(ana, beto, caro)["id"], caro.create()["id"]

    def on_both_nodes(expected):
        eventually(lambda: present(node, match) == present(other, match) == expected)

    with ana.stream(match), following(beto.via(other)), caro.stream(another):
        on_both_nodes([True, True, False])
    on_both_nodes([False, False, False])


def test_those_on_a_node_that_died_are_not_present_for_ever(node, ana):
    url, match = node.database_url, ana.create()["id"]
    ghost = "11111111-1111-4111-8111-111111111111"
    sql(url, "INSERT INTO nodes VALUES ($1, 'gone', 1, now(), now(), now())", ghost)
    sql(url, "INSERT INTO presence VALUES ($1, 'stream', $2)", ana.id, ghost)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(presence, "LINGER_SECONDS", 0)
        assert present(node, match) == [True]
        sql(url, "UPDATE nodes SET seen_at = now() - interval '31 s' WHERE node_id = $1", ghost)
        assert present(node, match) == [False]


def test_moves_write_nothing_to_presence(node, ana, beto):
    match = node.started(ana, beto)["id"]

    def rows(*players):
        asked = "SELECT xmin::text, place FROM presence WHERE player_id = ANY($1) ORDER BY 1"
        return sql(node.database_url, asked, [player.id for player in players])

    eventually(lambda: len(rows(ana, beto)) == 2)
    before = rows(ana, beto)
    node.play(match, [ana, beto], moves=5)
    latecomer = node.player()
    latecomer.view(match)
    eventually(lambda: rows(latecomer))
    assert rows(ana, beto) == before
