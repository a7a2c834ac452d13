import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata

from app.database.columns import metadata
from app.runtime.settings import StartupError
from app.server import schema
from tests.support.database import sql
from tests.support.server import tapete


def test_the_migrations_build_the_tables_that_the_code_uses(with_connection):
    def differences(connection):
        return compare_metadata(schema.migration_context(connection), metadata)

    assert with_connection(differences) == []


@pytest.mark.slow
def test_nodes_that_start_together_migrate_once(empty_database):
    with ThreadPoolExecutor(4) as pool:
        runs = list(
            pool.map(lambda _: tapete("migrate", "--database-url", empty_database), range(4))
        )

    assert [(run.returncode, run.stderr) for run in runs] == [(0, "")] * 4
    assert len(sql(empty_database, "TABLE tapete_version")) == 1


@pytest.mark.slow
@pytest.mark.parametrize("command", [("serve", "--port", "0"), ("migrate",), ("rebuild",)])
def test_a_schema_newer_than_the_release_is_refused_in_one_line(database_url, command):
    sql(database_url, "UPDATE tapete_version SET version_num = '9999'")

    run = tapete(*command, "--database-url", database_url)

    assert run.returncode != 0
    [line] = run.stderr.splitlines()
    assert "'9999', newer than this release knows" in line


def test_commands_that_only_read_ask_for_a_migration_instead_of_making_one(empty_database):
    with pytest.raises(StartupError, match="run tapete migrate"):
        asyncio.run(schema.require_current(empty_database))
