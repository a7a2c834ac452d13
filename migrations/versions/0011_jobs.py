"""One table of jobs takes over the work that was under way, and what nothing swept is swept."""

from alembic import op

revision = "0011"
down_revision = "0010"

SCHEMA = """
CREATE TABLE jobs (
    kind         text,
    key          text,
    progress     jsonb,
    due_at       timestamptz(3),
    since        timestamptz(3),
    lease        uuid,
    leased_until timestamptz(3),
    again        boolean NOT NULL DEFAULT false,
    failures     integer NOT NULL DEFAULT 0,
    last_error   text,
    PRIMARY KEY (kind, key)
);

INSERT INTO jobs (kind, key, since, progress)
SELECT 'remove_player', player_id::text, now(),
    jsonb_build_object('player_id', player_id, 'new_id', new_id, 'by_operator', by_operator)
FROM removals;
DROP TABLE removals;

INSERT INTO jobs (kind, key, since, progress)
SELECT 'invite_seekers', match_id::text, now(), jsonb_build_array(to_jsonb(pairings) - 'tried_at')
FROM pairings;
DROP TABLE pairings;

INSERT INTO jobs (kind, key, since, progress)
SELECT 'rate_again', game, now(), to_jsonb(position) FROM rating_backlog;
DROP TABLE rating_backlog;

INSERT INTO jobs (kind, key, since)
SELECT 'direct_tournament', tournament_id::text, now() FROM tournaments WHERE due_at IS NOT NULL;
ALTER TABLE tournaments DROP COLUMN due_at, ADD COLUMN version integer;
UPDATE tournaments SET version = (
    SELECT coalesce(max(version), 1) FROM tournament_events
    WHERE tournament_id = tournaments.tournament_id
);
ALTER TABLE tournaments ALTER COLUMN version SET NOT NULL;
CREATE INDEX tournament_players_tournament ON tournament_players (tournament_id);

INSERT INTO jobs (kind, key, since, due_at, failures, last_error)
SELECT 'deliver_webhook', webhook_id::text, coalesce(failing_since, now()), due_at, failures,
    last_error
FROM webhooks WHERE due_at IS NOT NULL;
ALTER TABLE webhooks ADD COLUMN active boolean;
UPDATE webhooks SET active = due_at IS NOT NULL;
ALTER TABLE webhooks
    ALTER COLUMN active SET NOT NULL, DROP COLUMN due_at, DROP COLUMN courier, DROP COLUMN failures;

DELETE FROM tickets USING tokens
WHERE tickets.token_hash = tokens.token_hash AND revoked_at IS NOT NULL;
CREATE INDEX tickets_expiry ON tickets (expires_at);
CREATE INDEX player_codes_expiry ON player_codes (expires_at)
"""


def upgrade() -> None:
    for statement in SCHEMA.split(";"):
        op.execute(statement)
