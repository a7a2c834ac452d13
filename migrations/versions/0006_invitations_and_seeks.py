"""Invitations, presence and seeks."""

from alembic import op

revision = "0006"
down_revision = "0005"

SCHEMA = """
CREATE TABLE invitations (
    match_id    uuid NOT NULL,
    player_id   uuid NOT NULL,
    inviter_id  uuid,
    created_at  timestamptz(3) NOT NULL,
    declined_at timestamptz(3),
    PRIMARY KEY (match_id, player_id)
);
CREATE INDEX invitations_player ON invitations (player_id, declined_at);

CREATE TABLE invitation_claims (
    player_id  uuid NOT NULL,
    match_id   uuid NOT NULL,
    inviter_id uuid NOT NULL,
    claimed_at timestamptz(3) NOT NULL,
    PRIMARY KEY (player_id, match_id)
);

CREATE TABLE rematch_offers (
    match_id   uuid NOT NULL,
    player_id  uuid NOT NULL REFERENCES players ON DELETE CASCADE,
    created_at timestamptz(3) NOT NULL,
    state      text NOT NULL,
    PRIMARY KEY (match_id, player_id)
);
CREATE INDEX rematch_offers_player ON rematch_offers (player_id, state);

CREATE TABLE presence (
    player_id uuid NOT NULL,
    place     text NOT NULL,
    node_id   uuid NOT NULL,
    PRIMARY KEY (player_id, place, node_id)
);

CREATE TABLE seeks (
    seek_id      uuid PRIMARY KEY,
    player_id    uuid NOT NULL REFERENCES players ON DELETE CASCADE,
    game         text NOT NULL,
    seats        smallint NOT NULL,
    turn_seconds integer NOT NULL,
    bots_after   integer,
    since        timestamptz(3) NOT NULL,
    expires_at   timestamptz(3) NOT NULL,
    match_id     uuid
);
CREATE UNIQUE INDEX seeks_player ON seeks (player_id, game);
CREATE INDEX seeks_match ON seeks (match_id);

CREATE TABLE pairings (
    match_id     uuid PRIMARY KEY,
    game         text NOT NULL,
    seats        smallint NOT NULL,
    turn_seconds integer NOT NULL,
    player_ids   uuid[] NOT NULL,
    tried_at     timestamptz(3) NOT NULL
);
"""


def upgrade() -> None:
    # asyncpg prepares what it runs, which takes one statement at a time.
    for statement in SCHEMA.split(";"):
        op.execute(statement)
