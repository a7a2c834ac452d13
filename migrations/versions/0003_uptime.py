"""When moves could last be taken."""

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    pass
