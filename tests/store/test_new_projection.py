"""A projection is added by listing it: the append, the rebuild and its check need nothing more."""

import sys

from sqlalchemy.schema import CreateTable

from tests.api.nodes import Node
from tests.store.one_more_projection import seat_names
from tests.support.api import Api
from tests.support.database import sql
from tests.support.server import tapete

WITH_IT = (sys.executable, "-m", "tests.store.one_more_projection")


def test_a_listed_projection_is_appended_checked_and_rebuilt(
    with_database, database_url, start_server
):
    def rows(match):
        statement = "SELECT seat, name, version FROM seat_names WHERE match_id = $1 ORDER BY seat"
        return [tuple(row) for row in sql(database_url, statement, match)]

    def rebuild(*flags):
        done = tapete("rebuild", *flags, "--database-url", database_url, command=WITH_IT)
        return done.returncode, set(done.stdout.splitlines())

    with_database(lambda database: database.rows(CreateTable(seat_names)))
    with Node(database_url) as without_it:
        older = without_it.started(*without_it.players(2))["id"]

    with Api(start_server(command=WITH_IT).url) as api:
        ana, beto, caro = api.players(3)
        kept, damaged = ana.create()["id"], api.lobby(ana, beto)["id"]
        assert rows(kept) == [(0, "Ana", 1)]
        for guest in (beto, caro):
            guest.join(ana.view(kept)["code"])
        assert rows(kept) == [(0, "Ana", 3), (1, "Beto", 3), (2, "Caro", 3)]
        beto.command(kept, "leave")
        assert rows(kept) == [(0, "Ana", 4), (1, "Caro", 4)]

    sql(database_url, "UPDATE seat_names SET name = 'Nadie' WHERE match_id = $1", damaged)
    assert rebuild("--check") == (
        1,
        {
            f"{older}  DIFFERS  seat_names: a row is missing",
            f"{damaged}  DIFFERS  seat_names: wrong name",
            "Matches compared: 3. Differing: 2. Skipped: 0.",
        },
    )
    assert rows(older) == []

    assert rebuild()[0] == 0
    assert rows(older) == [(0, "Ana", 3), (1, "Beto", 3)]
    assert rows(damaged) == [(0, "Ana", 2), (1, "Beto", 2)]
    assert rebuild("--check") == (0, {"Matches compared: 3. Differing: 0. Skipped: 0."})
