"""Ratings and tournaments."""

from alembic import op

revision = "0007"
down_revision = "0006"

SCHEMA = """
CREATE TABLE rated_seats (
    position  bigint NOT NULL,
    seat      smallint NOT NULL,
    game      text NOT NULL,
    player_id uuid NOT NULL,
    side      smallint NOT NULL,
    rank      smallint NOT NULL,
    mu        double precision,
    sigma     double precision,
    matches   integer,
    PRIMARY KEY (position, seat)
);
CREATE INDEX rated_seats_game ON rated_seats (game, position);
CREATE INDEX rated_seats_player ON rated_seats (player_id, game, position);

CREATE TABLE ratings (
    player_id uuid NOT NULL,
    game      text NOT NULL,
    rating    double precision NOT NULL,
    mu        double precision NOT NULL,
    sigma     double precision NOT NULL,
    matches   integer NOT NULL,
    PRIMARY KEY (player_id, game)
);
CREATE INDEX ratings_leaderboard ON ratings (game, rating, player_id);

CREATE TABLE rating_backlog (
    game     text PRIMARY KEY,
    position bigint NOT NULL
);

CREATE TABLE tournament_events (
    tournament_id uuid NOT NULL,
    version       integer NOT NULL,
    at            timestamptz(3) NOT NULL,
    event         jsonb NOT NULL,
    PRIMARY KEY (tournament_id, version)
);

CREATE TABLE tournaments (
    tournament_id uuid PRIMARY KEY,
    created_at    timestamptz(3) NOT NULL,
    public        boolean NOT NULL,
    entrants      smallint NOT NULL,
    state         text NOT NULL,
    due_at        timestamptz(3)
);
CREATE INDEX tournaments_page ON tournaments (public, created_at, tournament_id);
CREATE INDEX tournaments_due ON tournaments (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE tournament_matches (
    match_id      uuid PRIMARY KEY,
    tournament_id uuid NOT NULL,
    round         smallint NOT NULL,
    number        smallint NOT NULL
);
CREATE INDEX tournament_matches_page ON tournament_matches (tournament_id, round, number);

CREATE TABLE tournament_players (
    player_id     uuid NOT NULL REFERENCES players,
    tournament_id uuid NOT NULL,
    PRIMARY KEY (player_id, tournament_id)
)
"""


def upgrade() -> None:
    for statement in SCHEMA.split(";"):
        op.execute(statement)
