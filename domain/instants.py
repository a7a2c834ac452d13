"""Times are kept as the log spells them. The width is fixed, so they compare as text."""

from datetime import UTC, datetime, timedelta
from typing import Annotated

from msgspec import Meta

Instant = Annotated[
    str,
    Meta(description="RFC 3339, UTC, in milliseconds.", extra_json_schema={"format": "date-time"}),
]


def instant(moment: datetime) -> Instant:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds")[:-6] + "Z"


def moment(at: Instant) -> datetime:
    return datetime.fromisoformat(at)


def later(at: Instant, seconds: float) -> Instant:
    return instant(moment(at) + timedelta(seconds=seconds))
