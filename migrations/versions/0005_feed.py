"""The feed, its consumers and webhooks."""

import secrets

from alembic import op

revision = "0005"
down_revision = "0004"

SCHEMA = """
CREATE TABLE outbox (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at          timestamptz(3) NOT NULL,
    type        text NOT NULL,
    public      boolean NOT NULL,
    match_id    uuid,
    version     integer,
    player_id   uuid REFERENCES players,
    player_hash text
);

CREATE TABLE feed (
    position    bigint PRIMARY KEY,
    at          timestamptz(3) NOT NULL,
    type        text NOT NULL,
    public      boolean NOT NULL,
    match_id    uuid,
    version     integer,
    player_id   uuid,
    player_hash text
);
CREATE INDEX feed_page ON feed (type, public, position);
CREATE INDEX feed_match ON feed (match_id);
CREATE INDEX feed_player ON feed (player_id) WHERE player_id IS NOT NULL;

CREATE TABLE feed_head (
    only_row boolean PRIMARY KEY CHECK (only_row),
    position bigint NOT NULL,
    secret   bytea NOT NULL
);

CREATE TABLE reminders (
    match_id uuid NOT NULL,
    seat     smallint NOT NULL,
    version  integer NOT NULL,
    PRIMARY KEY (match_id, seat)
);

CREATE TABLE consumers (
    name     text PRIMARY KEY,
    position bigint NOT NULL
);

CREATE TABLE webhooks (
    webhook_id    uuid PRIMARY KEY,
    url           text NOT NULL,
    types         text[] NOT NULL,
    secret        text NOT NULL,
    created_at    timestamptz(3) NOT NULL,
    position      bigint NOT NULL,
    due_at        timestamptz(3),
    courier       uuid,
    failures      integer NOT NULL,
    failing_since timestamptz(3),
    last_error    text
)
"""

# From the log and not from a projection, which might have been thrown away.
STORED_MATCHES = """
INSERT INTO feed (position, at, type, public, match_id, version)
SELECT row_number() OVER (ORDER BY found.at, found.match_id, found.version, found.type DESC),
       found.at, found.type, coalesce(first.events -> 0 -> 'public' = 'true', false),
       found.match_id, found.version
FROM (
    SELECT match_id, version, at, text 'match_started' AS type FROM entries
    WHERE events @> '[{"type": "match_started"}]'
    UNION ALL
    SELECT match_id, version, at, text 'match_ended' FROM entries
    WHERE events @> '[{"type": "match_ended"}]'
) AS found
LEFT JOIN entries AS first ON first.match_id = found.match_id AND first.version = 1
"""


def upgrade() -> None:
    for statement in SCHEMA.split(";"):
        op.execute(statement)
    op.execute(STORED_MATCHES)
    secret = f"decode('{secrets.token_hex(32)}', 'hex')"
    op.execute(f"INSERT INTO feed_head SELECT true, count(*), {secret} FROM feed")
