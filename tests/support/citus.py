"""A test's own database on a Citus cluster: one of that name on every node, joined up."""

import fcntl
from pathlib import Path
from urllib.parse import urlsplit

SHARDS = 4
NODES = "SELECT nodename, nodeport, groupid = 0 FROM pg_dist_node ORDER BY groupid"


def nodes_of(sql, url):
    """`(host, port, is_coordinator)` for each node. There are none on plain PostgreSQL."""
    return sql(url, NODES) if sql(url, "SELECT to_regclass('pg_dist_node')")[0][0] else []


def url_on(url, host, port):
    parts = urlsplit(url)
    return parts._replace(netloc=f"{parts.netloc.rpartition('@')[0]}@{host}:{port}").geturl()


def join_up(sql, url, nodes):
    for host, port, _ in nodes:
        sql(url_on(url, host, port), "CREATE EXTENSION citus")
    # Adding a node rewrites the roles, which all databases share, so test processes take turns.
    with Path(__file__).open() as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        for host, port, is_coordinator in nodes:
            add = "citus_set_coordinator_host" if is_coordinator else "citus_add_node"
            sql(url, f"SELECT {add}($1, $2)", host, port)
