"""Messages, blocks, reports and Web Push, and the feed's `invited` and `deadline_near`."""

import secrets

from alembic import op

revision = "0014"
down_revision = "0013"

SCHEMA = """
CREATE TABLE blocks (
    player_id uuid REFERENCES players,
    blocked_id uuid REFERENCES players,
    created_at timestamptz(3) NOT NULL,
    PRIMARY KEY (player_id, blocked_id)
);
CREATE INDEX blocks_blocked ON blocks (blocked_id);

CREATE TABLE conversations (
    match_id uuid PRIMARY KEY,
    last_number integer NOT NULL,
    since timestamptz(3) NOT NULL
);
CREATE INDEX conversations_since ON conversations (since);

CREATE TABLE messages (
    serial bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    match_id uuid NOT NULL REFERENCES conversations,
    number integer NOT NULL,
    at timestamptz(3) NOT NULL,
    player_id uuid NOT NULL REFERENCES players,
    text text NOT NULL,
    idempotency_key text
);
CREATE UNIQUE INDEX messages_page ON messages (match_id, number);
CREATE UNIQUE INDEX messages_player ON messages (player_id, match_id, idempotency_key);

CREATE TABLE recipients (
    player_id uuid REFERENCES players,
    serial bigint REFERENCES messages ON DELETE CASCADE,
    PRIMARY KEY (player_id, serial)
);
CREATE INDEX recipients_message ON recipients (serial);

CREATE TABLE reports (
    report_id uuid PRIMARY KEY,
    created_at timestamptz(3) NOT NULL,
    match_id uuid NOT NULL,
    reporter_id uuid NOT NULL REFERENCES players,
    player_id uuid NOT NULL REFERENCES players,
    reason text NOT NULL
);
CREATE INDEX reports_page ON reports (created_at, report_id);
CREATE INDEX reports_reporter ON reports (reporter_id);
CREATE INDEX reports_player ON reports (player_id);

CREATE TABLE push_key (
    only_row boolean PRIMARY KEY,
    private_key bytea NOT NULL
);

CREATE TABLE push_subscriptions (
    token_hash bytea PRIMARY KEY REFERENCES tokens,
    subscription_id uuid NOT NULL UNIQUE,
    player_id uuid NOT NULL REFERENCES players,
    endpoint text NOT NULL,
    p256dh bytea NOT NULL,
    auth bytea NOT NULL,
    language text NOT NULL,
    site text NOT NULL,
    created_at timestamptz(3) NOT NULL
);
CREATE INDEX push_subscriptions_player ON push_subscriptions (player_id);
CREATE INDEX push_subscriptions_auth ON push_subscriptions (auth);

CREATE TABLE pushes (
    subscription_id uuid REFERENCES push_subscriptions (subscription_id) ON DELETE CASCADE,
    position bigint,
    at timestamptz(3) NOT NULL,
    type text NOT NULL,
    match_id uuid NOT NULL,
    PRIMARY KEY (subscription_id, position)
);

INSERT INTO consumers SELECT 'push', position FROM feed_head;

ALTER TABLE reminders ADD COLUMN type text NOT NULL DEFAULT 'turn_waiting';
ALTER TABLE reminders
    ALTER COLUMN type DROP DEFAULT,
    DROP CONSTRAINT reminders_pkey,
    ADD PRIMARY KEY (match_id, seat, type);

UPDATE webhooks SET types = types || ARRAY['invited', 'deadline_near'] WHERE cardinality(types) = 6
"""

# A private key of P-256 is a number from 1 to less than this.
P256_ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551


def upgrade() -> None:
    for statement in SCHEMA.split(";"):
        op.execute(statement)
    key = 1 + secrets.randbelow(P256_ORDER - 1)
    op.execute(f"INSERT INTO push_key VALUES (true, decode('{key:064x}', 'hex'))")
