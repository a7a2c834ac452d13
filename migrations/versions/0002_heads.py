"""What changes with each move is kept in the match's head, and no longer in the projections."""

from alembic import op

revision = "0002"
down_revision = "0001"

CHANGES = """
ALTER TABLE matches
    ADD COLUMN at       timestamptz(3),
    ADD COLUMN deadline timestamptz(3),
    ADD COLUMN awaiting smallint[] NOT NULL DEFAULT '{}',
    ADD COLUMN awaited  uuid[] NOT NULL DEFAULT '{}',
    ADD COLUMN due_at   timestamptz(3),
    ADD COLUMN wake_at  timestamptz(3),
    ADD COLUMN voided   boolean NOT NULL DEFAULT false,
    ADD COLUMN revision integer NOT NULL DEFAULT 0;

ALTER TABLE entries ADD COLUMN erased boolean;

UPDATE matches
SET at = last.at,
    due_at = CASE WHEN NOT last.events @> '[{"type": "match_ended"}]' THEN last.at END,
    wake_at = CASE WHEN NOT last.events @> '[{"type": "match_ended"}]' THEN last.at END
FROM entries AS last
WHERE last.match_id = matches.match_id AND last.version = matches.version;

UPDATE matches
SET deadline = turn.deadline, awaiting = turn.awaiting, awaited = turn.awaited
FROM (
    SELECT match_id,
           (summary ->> 'deadline')::timestamptz AS deadline,
           ARRAY(SELECT jsonb_array_elements(summary -> 'awaiting')::smallint) AS awaiting,
           ARRAY(
               SELECT (summary -> 'seats' -> seat::integer ->> 'player_id')::uuid
               FROM jsonb_array_elements(summary -> 'awaiting') AS seat
               WHERE summary -> 'seats' -> seat::integer ->> 'player_id' IS NOT NULL
           ) AS awaited
    FROM match_summaries
    WHERE status = 'playing' AND jsonb_typeof(summary -> 'awaiting') = 'array'
) AS turn
WHERE turn.match_id = matches.match_id;

CREATE INDEX matches_wake ON matches (wake_at) WHERE wake_at IS NOT NULL;

DROP INDEX match_summaries_public;
ALTER TABLE match_summaries DROP COLUMN version, DROP COLUMN due_at, DROP COLUMN bot_awaited_at;
UPDATE match_summaries SET summary = summary - '{version,hash,deadline,awaiting}'::text[]
WHERE jsonb_typeof(summary) = 'object';
CREATE INDEX match_summaries_page ON match_summaries (public, status, game, created_at, match_id);

ALTER TABLE player_matches
    DROP COLUMN my_turn, DROP COLUMN seats, ALTER COLUMN changed_at DROP NOT NULL;
UPDATE player_matches SET changed_at = NULL WHERE status = 'playing';
CREATE INDEX player_matches_page ON player_matches (player_id, status, game, changed_at, match_id)
"""


def upgrade() -> None:
    for statement in CHANGES.split(";"):
        op.get_bind().exec_driver_sql(statement)
