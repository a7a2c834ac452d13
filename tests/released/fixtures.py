"""The release's database, for any test that needs old data.

    restore(database_url)
    with Api(start_server().url) as api:
        player(api, "Ana").view(MATCHES["plaga in play"])

Its matches are dated in the year 2200, so no clock ends one while a test looks at it.
Its tokens and its signing key were made for it, and open nothing else.
"""

import json
import subprocess
from pathlib import Path

from tests.support.api import Caller
from tests.support.server import tapete
from tests.support.tools import require

KEPT = Path(__file__).with_name("kept")
CAST = json.loads((KEPT / "cast.json").read_bytes())
MATCHES = CAST["matches"]
# What its players were left holding: receipts, exports, and requests that they may send again.
HELD = json.loads((KEPT / "held.json").read_bytes())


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
