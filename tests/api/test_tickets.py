"""A ticket travels in a URL, so one that is not in use lapses."""

from datetime import timedelta

import pytest

from tests.support.api import ok
from tests.support.database import sql
from tests.support.tools import eventually

ME = "/v1/players/me"


@pytest.fixture(params=["a match's", "a player's"])
def path(request, timed):
    """Where a ticket is asked for, and its stream is."""
    return f"/v1/matches/{timed.player().create()['id']}" if "match" in request.param else ME


def ticket_of(player, path):
    return ok(player.post(f"{path}/tickets"), 201)["ticket"]


def opened(node, path, ticket):
    return node.http.stream("GET", f"{path}/stream", params={"ticket": ticket})


def renewed(node, player):
    its = "SELECT expires_at FROM tickets JOIN tokens USING (token_hash) WHERE player_id = $1"
    return sql(node.database_url, its, player.id)[0][0] == node.clock.now + timedelta(hours=24)


def test_an_unused_ticket_lapses_after_a_day_and_asking_again_does_not_revive_it(timed, path):
    ana = timed.player()
    ticket = ticket_of(ana, path)
    assert ticket_of(ana, path) == ticket

    timed.clock.advance(hours=24)

    new = ticket_of(ana, path)
    with opened(timed, path, ticket) as lapsed, opened(timed, path, new) as working:
        assert (lapsed.status_code, new != ticket) == (401, True)
        assert working.status_code in (200, 204)


def test_the_day_counts_from_when_its_last_stream_closed(timed):
    ana = timed.player()
    ticket = ticket_of(ana, ME)
    with opened(timed, ME, ticket) as stream:
        lines = stream.iter_lines()
        assert ":" in lines
        for _ in range(2):
            timed.clock.advance(hours=20)
            eventually(lambda: renewed(timed, ana))
        timed.clock.advance(minutes=30)
    eventually(lambda: renewed(timed, ana))

    timed.clock.advance(hours=24, seconds=-1)

    with opened(timed, ME, ticket) as stream:
        assert stream.status_code == 200
    eventually(lambda: renewed(timed, ana))
    timed.clock.advance(hours=24)
    with opened(timed, ME, ticket) as stream:
        assert stream.status_code == 401
