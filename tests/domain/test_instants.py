from datetime import UTC, datetime, timedelta, timezone

import pytest

from domain.instants import instant


@pytest.mark.parametrize(
    ("microsecond", "decimals"), [(0, "000"), (1, "000"), (120_000, "120"), (999_999, "999")]
)
@pytest.mark.parametrize("zone", [UTC, timezone(timedelta(hours=-3))])
def test_an_instant_is_in_utc_and_always_has_three_decimals(microsecond, decimals, zone):
    moment = datetime(2026, 1, 1, 0, 0, 0, microsecond, UTC).astimezone(zone)

    assert instant(moment) == f"2026-01-01T00:00:00.{decimals}Z"
