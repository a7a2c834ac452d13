from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Problem(Exception):
    """What the server refused, or what the library found wrong with it. Go by `code`."""

    def __init__(
        self,
        code: str,
        detail: str = "",
        status: int | None = None,
        rule: str | None = None,
        field: str | None = None,
        version: int | None = None,
        retry_after: float | None = None,
    ) -> None:
        super().__init__(detail or code)
        self.code, self.status, self.retry_after = code, status, retry_after
        self.rule, self.field, self.version = rule, field, version

    @property
    def passing(self) -> bool:
        """Whether the same request may succeed later."""
        if self.status is None:
            return self.code == "unreachable"
        # A proxy may answer 404 while the server behind it restarts, and a captive portal 200.
        in_its_place = self.code == "not_tapete" and self.status in (200, 404)
        return in_its_place or self.status >= 500 or self.status in (408, 429)


@contextmanager
def ignoring(*codes: str) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        if problem.code not in codes:
            raise


@contextmanager
def of_a_seen_match(is_seen: Callable[[], bool]) -> Iterator[None]:
    """A match that was seen, and is not there, was lost in a restore."""
    try:
        yield
    except Problem as problem:
        if not is_seen() or problem.code != "match_not_found":
            raise
        raise Problem("history_changed", "The server no longer has this match.") from None


def not_as_sent(what: str, match_id: str) -> Problem:
    return Problem("not_as_sent", f"Match {match_id} does not record the {what} as it was sent.")
