"""An idempotency key is stored without the quotes that it may have been sent in."""

from alembic import op

revision = "0010"
down_revision = "0009"

# If a player used one key both ways in a match, they were two keys, and both stay as they are.
UNQUOTE = r"""
WITH quoted AS (
    SELECT match_id, version, player_id,
        regexp_replace(substring(idempotency_key FROM '^"(.*)"$'), '\\(.)', '\1', 'g') AS bare
    FROM entries WHERE idempotency_key ~ '^"([^"\\]|\\["\\])+"$'
)
UPDATE entries SET idempotency_key = quoted.bare FROM quoted
WHERE entries.match_id = quoted.match_id AND entries.version = quoted.version AND NOT EXISTS (
    SELECT FROM entries AS other
    WHERE other.match_id = quoted.match_id AND other.player_id = quoted.player_id
        AND other.idempotency_key = quoted.bare AND other.version > 1
)
"""


def upgrade() -> None:
    op.execute(UNQUOTE)
