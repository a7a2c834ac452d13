"""Telling a restored copy, tickets that lapse, and what a player is told of its devices."""

from alembic import op

revision = "0009"
down_revision = "0008"

# An earlier schema has no mark, and may be a copy already. Then `origin` is left empty. `pg_dump`
# makes tables in alphabetical order, unlike 0001, and their keys after their rows. A node writes
# its signing key again as it starts, so a copy that has been served since is past helping.
SCHEMA = """
CREATE TABLE origin (
    only_row  boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    table_oid text NOT NULL,
    row_xmin  text NOT NULL
);
INSERT INTO origin (table_oid, row_xmin)
SELECT 'origin'::regclass::oid::text, pg_current_xact_id()::xid::text
WHERE 'matches'::regclass::oid < 'entries'::regclass::oid OR coalesce(
    (SELECT min(age(xmin)) FROM signing_keys) < (
        SELECT age(xmin) FROM pg_constraint
        WHERE conrelid = 'signing_keys'::regclass AND contype = 'p'
    ),
    true
);

ALTER TABLE feed ADD COLUMN back_to bigint;
UPDATE webhooks SET types = types || 'restored'::text WHERE cardinality(types) = 5;
ALTER TABLE webhooks ADD COLUMN request_digest text;

ALTER TABLE tickets
    ADD COLUMN nonce text NOT NULL DEFAULT '',
    ADD COLUMN expires_at timestamptz(3) NOT NULL DEFAULT now() + interval '24 hours';
ALTER TABLE tickets ALTER COLUMN nonce DROP DEFAULT, ALTER COLUMN expires_at DROP DEFAULT;

ALTER TABLE tokens ADD COLUMN last_used_on date;

ALTER TABLE player_codes
    ADD COLUMN created_at timestamptz(3) NOT NULL DEFAULT now(),
    ADD COLUMN nonce text;
UPDATE player_codes SET created_at = tokens.created_at
FROM tokens WHERE token_hash = player_codes.asked_by
"""


def upgrade() -> None:
    for statement in SCHEMA.split(";"):
        op.execute(statement)
