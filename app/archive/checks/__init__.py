"""The checks of an archive. `tapete archive` and `tapete verify DIR` both make these."""

from collections.abc import Iterator

from app.archive.checks.feed import check_feed
from app.archive.checks.matches import check_matches
from app.archive.checks.ratings import check_ratings
from app.archive.checks.tournaments import check_tournaments
from app.archive.exports import Exports
from app.archive.record import Record
from domain.record.findings import Finding


def check_record(record: Record, exports: Exports) -> Iterator[Finding]:
    yield from check_feed(record)
    yield from check_matches(record, exports)
    yield from check_tournaments(record, exports)
    yield from check_ratings(record, exports)
