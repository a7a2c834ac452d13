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
)
"""


def upgrade() -> None:
    for statement in SCHEMA.split(";"):
        op.execute(statement)
