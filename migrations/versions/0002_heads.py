"""What changes with each move is kept in the match's head."""

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    pass
