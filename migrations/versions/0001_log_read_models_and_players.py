"""The log, its read models, and the players."""

from alembic import op

revision = "0001"
down_revision = None

SCHEMA = """
CREATE TABLE matches (
    match_id      uuid PRIMARY KEY,
    game          text NOT NULL,
    rules_version integer NOT NULL,
    seed          bytea NOT NULL,
    rematch_id    uuid NOT NULL,
    version       integer NOT NULL,
    hash          text NOT NULL
) WITH (fillfactor = 80);

CREATE TABLE entries (
    match_id        uuid NOT NULL,
    version         integer NOT NULL,
    at              timestamptz(3) NOT NULL,
    by              text NOT NULL,
    seat            smallint,
    command         jsonb NOT NULL,
    events          jsonb NOT NULL,
    hash            text NOT NULL,
    player_id       uuid,
    idempotency_key text,
    request_digest  text,
    PRIMARY KEY (match_id, version)
);

CREATE VIEW match_events AS
SELECT entries.match_id, entries.version, event.position::integer AS position,
       entries.at, entries.by, entries.seat, event.value ->> 'type' AS type, event.value AS event
FROM entries, jsonb_array_elements(entries.events) WITH ORDINALITY AS event (value, position);

CREATE TABLE match_summaries (
    match_id       uuid PRIMARY KEY,
    game           text NOT NULL,
    status         text NOT NULL,
    public         boolean NOT NULL,
    version        integer NOT NULL,
    created_at     timestamptz(3) NOT NULL,
    due_at         timestamptz(3),
    bot_awaited_at timestamptz(3),
    summary        jsonb NOT NULL
);
CREATE INDEX match_summaries_public ON match_summaries (status, game, created_at, match_id)
    WHERE public;
CREATE INDEX match_summaries_due ON match_summaries (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX match_summaries_bots ON match_summaries (bot_awaited_at)
    WHERE bot_awaited_at IS NOT NULL;

CREATE TABLE player_matches (
    match_id   uuid NOT NULL,
    player_id  uuid NOT NULL,
    game       text NOT NULL,
    status     text NOT NULL,
    my_turn    boolean NOT NULL,
    seats      smallint[] NOT NULL,
    changed_at timestamptz(3) NOT NULL,
    PRIMARY KEY (match_id, player_id)
);
CREATE INDEX player_matches_page
    ON player_matches (player_id, status, game, my_turn, changed_at, match_id);

CREATE TABLE players (
    player_id  uuid PRIMARY KEY,
    name       text NOT NULL,
    salt       bytea NOT NULL,
    created_at timestamptz(3) NOT NULL
);

CREATE TABLE tokens (
    token_hash bytea PRIMARY KEY,
    player_id  uuid NOT NULL REFERENCES players,
    pending    boolean NOT NULL,
    revoked_at timestamptz(3)
);
CREATE INDEX tokens_player ON tokens (player_id);
CREATE INDEX tokens_revoked ON tokens (revoked_at) WHERE revoked_at IS NOT NULL;

CREATE TABLE tickets (
    ticket_hash bytea PRIMARY KEY,
    token_hash  bytea NOT NULL REFERENCES tokens,
    match_id    uuid NOT NULL,
    occupant    integer
);

CREATE TABLE room_leases (
    code      text PRIMARY KEY,
    match_id  uuid NOT NULL UNIQUE,
    closed_at timestamptz(3)
);

CREATE TABLE signing_keys (
    public_key  text PRIMARY KEY,
    private_key bytea,
    created_at  timestamptz(3) NOT NULL,
    retired     boolean NOT NULL
)
"""


def upgrade() -> None:
    # asyncpg prepares what it runs, which takes one statement at a time.
    for statement in SCHEMA.split(";"):
        op.execute(statement)
