"""Two nodes on a replicated database, and each thing that can go wrong there.

The database's own `synchronous_commit` is off. One node reaches it through PgBouncer, and the other
by a URL that names both hosts. That one has two workers, and nginx stands in front of both.
"""

import time
from contextlib import contextmanager
from datetime import UTC, datetime

from tests.faults.crowd import TURN_SECONDS, Crowd
from tests.faults.helpers import cut_connections, cut_listeners, home_behind, home_of
from tests.support.api import Api
from tests.support.database import scratch_directory, set_default
from tests.support.hosted import pooler_before
from tests.support.proxies import nginx
from tests.support.server import Server
from tests.support.tools import eventually


class Site:
    def __init__(self, nodes, seed, proxy=None, pair=None, pooler=None):
        self.nodes, self.proxy, self.pair, self.pooler = nodes, proxy, pair, pooler
        self.crowd = Crowd([node.url for node in nodes], seed, proxy and proxy.url)
        # For each spell in which no node could take a move, its start and a time before its end.
        self.outages = []
        # Each fault's time and name.
        self.faults = []

    @contextmanager
    def outage(self):
        start = datetime.now(UTC)
        yield
        self.outages.append((start, datetime.now(UTC)))


@contextmanager
def site_of(first, second, seed, **parts):
    """Starts the two nodes, and nginx."""
    with first.launch(), second.launch(), scratch_directory() as directory:
        nodes = [first.wait_until_serving(), second.wait_until_serving()]
        with nginx(directory, first.port, second.port) as proxy:
            yield Site(nodes, seed, proxy, **parts)


@contextmanager
def site_on(pair, seed):
    set_default(pair.primary.url, "synchronous_commit = off")
    with pooler_before(pair.primary.url) as pooler:
        first = Server("--listen-url", pair.url, database_url=pooler.url)
        second = Server("--workers", "2", database_url=pair.url)
        with site_of(first, second, seed, pair=pair, pooler=pooler) as site:
            yield site


def kill_a_node(site, chance):
    node = chance.choice(site.nodes)
    node.kill()
    node.start()


def kill_the_home_node_of_a_match(site, chance):
    crowd = site.crowd
    match = chance.choice(
        eventually(lambda: [*filter(crowd.proxied.__contains__, crowd.in_play)], 90)
    )
    node = home_behind(site.proxy, site.nodes, match)
    node.kill()
    node.start()


def kill_the_home_worker_of_a_match(site, chance):
    home_of(site.nodes[1], chance.choice(eventually(lambda: [*site.crowd.in_play], 90))).kill()


def kill_every_node(site, chance):
    for node in site.nodes:
        node.kill()
    with site.outage():
        time.sleep(TURN_SECONDS / 2)
    for node in [each.launch() for each in site.nodes]:
        node.wait_until_serving()


def crash_postgres(site, chance, seconds=0):
    site.pair.primary.crash()
    with site.outage():
        time.sleep(seconds)
    site.pair.primary.start()


def lose_postgres_for_a_whole_turn(site, chance):
    """The crowd may be quicker than any clock, so this has a player who is slow to come back."""
    with Api(site.nodes[1].url) as api:
        eventually(lambda: api.get("/readyz").is_success)
        ana = api.player()
        match = ana.create(local_players=["A", "B"], turn_seconds=TURN_SECONDS)["id"]
        ana.start(match)
        crash_postgres(site, chance, TURN_SECONDS)
        eventually(lambda: api.get("/readyz").is_success)
        time.sleep(TURN_SECONDS / 3)
        eventually(lambda: ana.send(match, "resign", seat=0).status_code in (200, 409))


def fail_over(site, chance):
    site.pair.primary.crash()
    with site.outage():
        site.pooler.kill()
        site.pair.promote()
        site.pooler.start(site.pair.primary.url)
    # While it is being copied, the copier stands in for the standby, and commits go through.
    site.pair.copy_to_standby()
    site.pair.start_standby()


def kill_the_pooler(site, chance):
    site.pooler.kill()
    site.pooler.start(site.pair.primary.url)


def cut_the_listeners(site, chance):
    eventually(lambda: cut_listeners(site.pair.primary.url))


def cut_the_connections(site, chance):
    eventually(lambda: cut_connections(site.pair.primary.url))


# How many of each in 25. The quick ones are the most, so that a thousand take minutes.
MIX = {
    kill_a_node: 1,
    kill_the_home_node_of_a_match: 1,
    kill_the_home_worker_of_a_match: 2,
    kill_every_node: 1,
    crash_postgres: 4,
    lose_postgres_for_a_whole_turn: 1,
    fail_over: 1,
    kill_the_pooler: 5,
    cut_the_listeners: 4,
    cut_the_connections: 5,
}
