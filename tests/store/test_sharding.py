"""What Citus asks of the schema and the queries, as far as plain PostgreSQL can show it."""

import re

from sqlalchemy import text

from app.database import citus
from app.eventstore import log
from app.schema import PER_MATCH
from tests.store.test_appending import add_bot, group_commit_for, lobby, overhear

NAMES = [table.name for table in PER_MATCH]


def test_every_unique_key_of_a_per_match_table_has_the_match_id(with_database):
    unique = text("""
        SELECT tablename, indexdef FROM pg_indexes
        WHERE tablename = ANY(:names) AND indexdef LIKE 'CREATE UNIQUE%'
    """)

    keys = with_database(lambda database: database.rows(unique, {"names": NAMES}))

    assert {table for table, _ in keys} == set(NAMES)
    assert all("(match_id" in definition for _, definition in keys)


def test_per_match_tables_have_no_triggers_and_so_no_foreign_keys(with_database):
    triggers = text("SELECT tgname FROM pg_trigger WHERE tgrelid::regclass::text = ANY(:names)")

    assert with_database(lambda database: database.rows(triggers, {"names": NAMES})) == []


def test_every_statement_of_a_move_names_its_match_and_takes_no_explicit_lock(with_database):
    async def work(database):
        match = await lobby(database)
        sent = overhear(database)
        await log.read_header(database, match.id)
        await log.read_from(database, match.id, 0)
        await group_commit_for(database).append(add_bot(match))
        return match.id, sent

    match_id, sent = with_database(work)

    assert len(sent) == 3
    for statement, *parameters in sent:
        assert re.search(r"(matches|entries)\.match_id = (ANY \()?\$\d", statement)
        assert match_id in parameters or [match_id] in parameters
        assert not re.search(r"FOR UPDATE|now\(\)|clock_timestamp|random\(", statement)


def test_each_per_match_table_is_distributed_once_and_beside_the_others(with_connection):
    """The two objects of Citus that the migration uses are stood in for, to see what it asks."""
    stand_ins = [
        "CREATE SCHEMA stand_in",
        "SET LOCAL search_path = stand_in, public, pg_catalog",
        "CREATE VIEW pg_extension AS SELECT 'citus' AS extname",
        "CREATE TABLE pg_dist_partition (logicalrelid regclass, partmethod char, asked text)",
        """CREATE FUNCTION create_distributed_table(t regclass, key text, colocate_with text)
           RETURNS void LANGUAGE sql
           AS $$ INSERT INTO pg_dist_partition VALUES (t, 'h', key || ' ' || colocate_with) $$""",
    ]

    def work(connection):
        for statement in stand_ins:
            connection.execute(text(statement))
        citus.distribute(connection, PER_MATCH)
        citus.distribute(connection, PER_MATCH)
        asked = text("SELECT logicalrelid::text, asked FROM pg_dist_partition")
        return connection.execute(asked).all()

    assert with_connection(work) == [
        ("matches", "match_id default"),
        ("entries", "match_id matches"),
        ("match_summaries", "match_id matches"),
        ("player_matches", "match_id matches"),
    ]
