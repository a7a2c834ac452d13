"""Players' signatures, the feed's chain, when a key was retired, and a summary's new fields."""

import hashlib
import json

from alembic import op
from sqlalchemy import Connection, text

revision = "0012"
down_revision = "0011"

# Nobody knows when a key was retired before, so all that it has signed by now stays good.
SCHEMA = """
ALTER TABLE entries ADD COLUMN seen integer, ADD COLUMN signature text;

ALTER TABLE signing_keys ADD COLUMN retired_at timestamptz(3);
UPDATE signing_keys SET retired_at = now() WHERE retired;
ALTER TABLE signing_keys DROP COLUMN retired;

ALTER TABLE outbox ADD COLUMN entry_hash text;
ALTER TABLE feed ADD COLUMN entry_hash text, ADD COLUMN hash text;
ALTER TABLE feed_head ADD COLUMN hash text NOT NULL DEFAULT '';
ALTER TABLE feed_head ALTER COLUMN hash DROP DEFAULT;

UPDATE tournaments SET state = regexp_replace(
    state, '(,"public":(true|false))}', '\\1,"signed":false,"tournament_version":1}'
);

UPDATE match_summaries
SET summary = summary || '{"signed": false, "tournament_id": null, "round": null}' || (
    '{"seats": ' || replace(summary ->> 'seats', '"in_play": ', '"key": null, "in_play": ') || '}'
)::jsonb
WHERE jsonb_typeof(summary -> 'seats') = 'array'
"""

# A page at a time, and with no join, since on Citus the entries are on other machines.
PAGE = """
SELECT {key} AS key, match_id, version FROM {table}
WHERE {key} > :after AND match_id IS NOT NULL ORDER BY {key} LIMIT 2000
"""
HASHES = """
SELECT match_id, version, hash FROM entries
WHERE match_id = ANY(:ids) AND version = ANY(:versions)
"""
PUBLIC_PAGE = """
SELECT position, to_char(at AT TIME ZONE 'UTC', :spelling) AS at, type, match_id::text, version,
       player_id::text, player_hash, back_to, entry_hash
FROM feed WHERE position > :after AND public ORDER BY position LIMIT 2000
"""
FILL = """
UPDATE {table} SET {column} = given.value
FROM unnest(CAST(:keys AS bigint[]), CAST(:values AS text[])) AS given (key, value)
WHERE {table}.{key} = given.key
"""


def upgrade() -> None:
    connection = op.get_bind()
    for statement in SCHEMA.split(";"):
        connection.exec_driver_sql(statement)
    _add_entry_hashes(connection, "outbox", "id")
    _add_entry_hashes(connection, "feed", "position")
    _chain(connection)


def _add_entry_hashes(connection: Connection, table: str, key: str) -> None:
    page = text(PAGE.format(table=table, key=key))
    fill = text(FILL.format(table=table, key=key, column="entry_hash"))
    after = 0
    while items := connection.execute(page, {"after": after}).all():
        keys, ids, versions = zip(*items, strict=True)
        found = connection.execute(text(HASHES), {"ids": [*{*ids}], "versions": [*{*versions}]})
        hashes = {(match_id, version): hash_ for match_id, version, hash_ in found}
        values = [hashes.get((each.match_id, each.version)) for each in items]
        connection.execute(fill, {"keys": keys, "values": values})
        after = keys[-1]


def _chain(connection: Connection) -> None:
    fill = text(FILL.format(table="feed", key="position", column="hash"))
    given = {"after": 0, "spelling": 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'}
    previous = ""
    while items := connection.execute(text(PUBLIC_PAGE), given).mappings().all():
        hashes = []
        for item in items:
            told = {name: each for name, each in item.items() if each is not None}
            canonical = json.dumps(told, sort_keys=True, separators=(",", ":"))
            previous = hashlib.sha256(f"feed:{previous}{canonical}".encode()).hexdigest()
            hashes.append(previous)
        connection.execute(fill, {"keys": [each["position"] for each in items], "values": hashes})
        given["after"] = items[-1]["position"]
    connection.execute(text("UPDATE feed_head SET hash = :hash"), {"hash": previous})
