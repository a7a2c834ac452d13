"""What `tapete rebuild` and the operator's status know of any projection."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import Table

from app.database.engine import Database


class CannotRebuild(Exception):
    """The part was left as it is, for the reason given."""


@dataclass(frozen=True)
class Projection:
    # How a report names a part, with `{}` for its id.
    label: str
    tables: Sequence[Table]
    # The ids of the parts that are rebuilt one by one, such as matches.
    parts: Callable[[Database], AsyncIterator[str]]
    # Gives the ways in which a part differs from its log, and mends them if the flag is set. The
    # server may be serving.
    reconcile: Callable[[Database, str, bool], Awaitable[list[str]]]
    # By name, how many items of the feed it has yet to take in.
    lags: Callable[[Database], Awaitable[Mapping[str, int]]]
