"""What changes with each move is kept in the match's head, and no longer in the projections."""

from alembic import op

revision = "0002"
down_revision = "0001"

# Rows are changed by upserts, since Citus allows only immutable functions in an UPDATE.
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

INSERT INTO matches
    (match_id, game, rules_version, seed, rematch_id, version, hash, at, due_at, deadline, awaiting)
SELECT match_id, game, rules_version, seed, rematch_id, version, matches.hash, entries.at,
       CASE WHEN events -> -1 ->> 'type' <> 'match_ended' THEN entries.at END,
       substring(events -> -1 ->> 'deadline' FROM '^[0-9-]{10}T[0-9:.]{12}Z$')::timestamptz,
       ARRAY(SELECT n FROM generate_series(0, 5) AS n WHERE events -> -1 -> 'seats' @> to_jsonb(n))
FROM matches JOIN entries USING (match_id, version)
ON CONFLICT (match_id) DO UPDATE
SET at = excluded.at, due_at = excluded.due_at, wake_at = excluded.due_at,
    deadline = excluded.deadline, awaiting = excluded.awaiting;

UPDATE matches SET awaited = ARRAY[player_id]
FROM player_matches WHERE player_matches.match_id = matches.match_id AND my_turn;

CREATE INDEX matches_wake ON matches (wake_at) WHERE wake_at IS NOT NULL;

DROP INDEX match_summaries_public;
ALTER TABLE match_summaries DROP COLUMN version, DROP COLUMN due_at, DROP COLUMN bot_awaited_at;
CREATE INDEX match_summaries_page ON match_summaries (public, status, game, created_at, match_id);

ALTER TABLE player_matches
    DROP COLUMN my_turn, DROP COLUMN seats, ALTER COLUMN changed_at DROP NOT NULL;
UPDATE player_matches SET changed_at = NULL WHERE status = 'playing';
CREATE INDEX player_matches_page ON player_matches (player_id, status, game, changed_at, match_id)
"""
# A summary loses what the head now holds, and gains the times, the ranks and how each seat left.
SUMMARIES = """
INSERT INTO match_summaries (match_id, game, status, public, created_at, summary)
SELECT match_id, game, status, public, created_at,
       summary - '{version,hash,deadline,awaiting}'::text[] || (
    SELECT jsonb_build_object(
        'created_at', to_char(created_at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'),
        'started_at', to_char(started_at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'),
        'ended_at', to_char(ended_at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'),
        'tag', NULL, 'rated', false, 'voided', false, 'invited', '[]'::jsonb,
        'seats', coalesce(
            jsonb_agg(seat || jsonb_build_object('team', NULL, 'left_by', left_by) ORDER BY number),
            '[]'
        ),
        'result', nullif(summary -> 'result', 'null') || jsonb_build_object(
            'winners', coalesce(jsonb_agg(number) FILTER (WHERE won), '[]'),
            'ranks', jsonb_agg(rank ORDER BY number) FILTER (WHERE status = 'finished'),
            'scores', NULL
        )
    )
    FROM (
        SELECT *, dense_rank() OVER (ORDER BY won DESC, left_at DESC NULLS FIRST) AS rank
        FROM (
            SELECT seat, seat -> 'seat' AS number,
                   seat -> 'seat' = summary -> 'result' -> 'winner' AS won,
                   gone -> (seat ->> 'seat') -> 0 AS left_at,
                   gone -> (seat ->> 'seat') -> 1 AS left_by
            FROM jsonb_array_elements(summary -> 'seats') AS seat
        ) AS seats
    ) AS ranked
)
FROM match_summaries JOIN (
    SELECT match_id,
           min(at) FILTER (WHERE command ->> 'type' = 'start') AS started_at,
           max(at) FILTER (WHERE events -> -1 ->> 'type' = 'match_ended') AS ended_at,
           jsonb_object_agg(
               seat,
               jsonb_build_array(
                   version, CASE WHEN by = 'server' THEN 'timed_out' ELSE 'resigned' END
               )
           ) FILTER (WHERE command ->> 'type' = 'resign' AND seat IS NOT NULL) AS gone
    FROM entries GROUP BY match_id
) AS log USING (match_id)
WHERE jsonb_typeof(summary -> 'seats') = 'array'
ON CONFLICT (match_id) DO UPDATE SET summary = excluded.summary
"""


def upgrade() -> None:
    for statement in (*CHANGES.split(";"), SUMMARIES):
        op.get_bind().exec_driver_sql(statement)
