"""The pause of a player who has declined or ignored a pairing."""

from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE seek_pauses (
            player_id uuid PRIMARY KEY,
            seconds integer NOT NULL,
            began_at timestamptz(3) NOT NULL
        )
    """)
