"""The log's rows as they are, undecoded, so that one edited by hand shows as it was left."""

from collections.abc import AsyncIterator, Sequence
from typing import Any

from sqlalchemy import BigInteger, ScalarSelect, Table, bindparam, func, select

from app.database.engine import Database
from app.eventstore.log import DOCUMENT, PAGE
from app.eventstore.tables import entries, matches
from domain.values import Value


class RawHead(Value, frozen=True):
    """A row of `matches`, beside what the first and last entries said at the same moment."""

    game: str
    rules_version: int
    seed: bytes
    version: int
    hash: str
    logged_commitment: str | None
    logged_rules_version: str | None
    last_version: int | None
    last_hash: str | None

    def __repr__(self) -> str:
        return f"RawHead({self.version})"  # Never the seed.


def _of_entry(value: Any, order: Any) -> ScalarSelect[Any]:
    of_match = entries.c.match_id == bindparam("match_id")
    return select(value).where(of_match).order_by(order).limit(1).scalar_subquery()


_HEAD = select(
    *matches.c["game", "rules_version", "seed", "version", "hash"],
    _of_entry(func.jsonb_extract_path_text(entries.c.command, "commitment"), entries.c.version),
    _of_entry(func.jsonb_extract_path_text(entries.c.command, "rules_version"), entries.c.version),
    _of_entry(entries.c.version, entries.c.version.desc()),
    _of_entry(entries.c.hash, entries.c.version.desc()),
).where(matches.c.match_id == bindparam("match_id"))
_PAGE_AFTER = (
    select(entries.c.version, DOCUMENT.label("document"))
    .where(entries.c.match_id == bindparam("match_id"), entries.c.version <= bindparam("last"))
    .where(entries.c.version > bindparam("after", type_=BigInteger))
    .order_by(entries.c.version)
    .limit(PAGE)
)
_SIGNATURES = (
    select(*entries.c["version", "seen", "signature"])
    .where(entries.c.match_id == bindparam("match_id"), entries.c.version <= bindparam("last"))
    .where(entries.c.signature.is_not(None))
    .order_by(entries.c.version)
)


async def read_signatures(database: Database, match_id: str, last: int) -> list[dict[str, Any]]:
    rows = await database.rows(_SIGNATURES, {"match_id": match_id, "last": last})
    return [{"version": version, "seen": seen, "signature": it} for version, seen, it in rows]


async def read_head(database: Database, match_id: str) -> RawHead | None:
    rows = await database.rows(_HEAD, {"match_id": match_id})
    return RawHead(*rows[0]) if rows else None


async def documents(database: Database, match_id: str, last: int) -> AsyncIterator[str]:
    """Each entry up to version `last`, as JSON text."""
    bounds = {"match_id": match_id, "last": last, "after": -(2**32)}  # A forged one may be below 1.
    while bounds["after"] != last and (page := await database.rows(_PAGE_AFTER, bounds)):
        for row in page:
            yield row.document
        bounds["after"] = page[-1].version


async def count_matches(database: Database) -> int:
    return int((await database.rows(select(func.count()).select_from(matches)))[0][0])


async def match_ids(database: Database, tables: Sequence[Table]) -> AsyncIterator[str]:
    """Every id in any of the tables, in order. Only a page of them is held at a time."""
    after = None
    while True:
        found: set[str] = set()
        for table in tables:
            ids = select(table.c.match_id).distinct().order_by(table.c.match_id).limit(PAGE)
            rows = await database.rows(ids.where(table.c.match_id > after) if after else ids)
            found.update(row.match_id for row in rows)
        if not found:
            return
        for after in sorted(found)[:PAGE]:
            yield after
