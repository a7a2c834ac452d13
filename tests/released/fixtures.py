"""The release's database, for any test that needs old data.

    restore(database_url)
    with Api(start_server().url) as api:
        player(api, "Ana").view(MATCHES["plaga in play"])

Its matches are dated in the year 2200, so no clock ends one while a test looks at it.
Its tokens and its signing key were made for it, and open nothing else.
"""

import gzip
import json
import subprocess

from tests.released.exchanges import KEPT
from tests.support.api import Caller
from tests.support.server import tapete
from tests.support.tools import require

CAST = json.loads((KEPT / "cast.json").read_bytes())
MATCHES = CAST["matches"]
EXCHANGES = list(map(json.loads, (KEPT / "exchanges.jsonl").read_bytes().splitlines()))


def restore(database_url, dump="dump.sql"):
    """Fills an empty database, and migrates it as after a planned move."""
    load(database_url, dump)
    done = tapete("restore", "--nothing-lost", "--database-url", database_url)
    assert done.returncode == 0, done.stderr


def load(database_url, dump):
    """Fills an empty database, and leaves it at the release's schema."""
    psql = [require("psql"), "--no-psqlrc", "--single-transaction", "--set", "ON_ERROR_STOP=1"]
    script = ["--file", KEPT / dump, "--dbname", database_url]
    subprocess.run([*psql, *script], check=True, stdout=subprocess.DEVNULL)


def player(api, name):
    return Caller(api.http, **CAST["players"][name])


def players(api):
    return [player(api, name) for name in CAST["players"]]


def answers_to(path):
    """The bodies that the release gave at this path, whatever the query."""
    return [
        each["answer"]["body"]
        for each in EXCHANGES
        if each["request"]["url"].partition("?")[0] == path and each["answer"]["status"] == 200
    ]


def unpack(name, folder):
    """Writes one of the release's own files into a folder, and gives its path."""
    file = folder / name
    file.write_bytes(gzip.decompress((KEPT / f"{name}.gz").read_bytes()))
    return file
