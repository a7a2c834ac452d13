"""Players' devices and codes, and the operator's keys and actions."""

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    pass
