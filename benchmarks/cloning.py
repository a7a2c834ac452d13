"""Fills a database far faster than play can, by copying the finished matches in it."""

from sqlalchemy import Column, DateTime, Table
from sqlalchemy.dialects.postgresql import JSONB

from app.eventstore.projections.rebuild import PER_MATCH
from app.eventstore.tables import entries
from benchmarks.postgres import query

CHOOSE_ORIGINALS = """
    CREATE TABLE IF NOT EXISTS originals AS
    SELECT match_id FROM match_summaries WHERE status = 'finished'
"""
ENTRIES_IN_ORIGINALS = "SELECT sum(version) FROM matches JOIN originals USING (match_id)"
# A copy keeps the seed of its original.
ONE_COPY_OF_EACH = """
    SELECT DISTINCT ON (seed) match_id::text
    FROM matches JOIN match_summaries USING (match_id)
    WHERE status = 'finished' ORDER BY seed, random()
"""


def entries_stored(url: str) -> int:
    return int(query(url, "SELECT sum(version) FROM matches")[0][0])


def fill(url: str, target: int) -> None:
    """Copies have new ids and earlier times, so they load and list but would fail an audit."""
    query(url, CHOOSE_ORIGINALS)
    missing = target - entries_stored(url)
    rounds = round(missing / query(url, ENTRIES_IN_ORIGINALS)[0][0])
    inserts = ", ".join(f"new_{table.name} AS ({_insert_copies(table)})" for table in PER_MATCH)
    one_round = f"""
        WITH copies AS MATERIALIZED (
            SELECT match_id, gen_random_uuid() AS new_id, random() * interval '1 year' AS age
            FROM originals
        ), {inserts} SELECT
    """
    for _ in range(rounds):
        query(url, one_round)
    query(url, "VACUUM ANALYZE")


def sample(url: str) -> list[str]:
    """Finished matches from all over the database, of the same lengths whatever its size."""
    return [row[0] for row in query(url, ONE_COPY_OF_EACH)]


def _insert_copies(table: Table) -> str:
    names = ", ".join(f'"{column.name}"' for column in table.columns)
    values = ", ".join(map(_copied, table.columns))
    # Entries of different matches lie mixed on disk, as they do after real play.
    order = "ORDER BY at" if table is entries else ""
    return f"""
        INSERT INTO {table.name} ({names})
        SELECT {values} FROM {table.name} JOIN copies USING (match_id) {order}
    """


def _copied(column: Column[object]) -> str:
    name = f'"{column.name}"'
    if column.name == "match_id":
        return "new_id"
    if isinstance(column.type, JSONB):
        renamed = f"replace({name}::text, match_id::text, new_id::text)::jsonb"
        # Only its first entry names a match.
        first_only = f"CASE version WHEN 1 THEN {renamed} ELSE {name} END"
        return first_only if column.table is entries else renamed
    if isinstance(column.type, DateTime) and column.table is not entries:
        return f"{name} - age"
    return name
