"""Has the ratings computed again, from each game's first table of three or more."""

from alembic import op

revision = "0008"
down_revision = "0007"

BACKLOG = """
INSERT INTO rating_backlog (game, position)
SELECT game, min(position) FROM rated_seats WHERE seat >= 2 GROUP BY game
ON CONFLICT (game) DO UPDATE SET position = least(rating_backlog.position, excluded.position)
"""


def upgrade() -> None:
    op.execute(BACKLOG)
