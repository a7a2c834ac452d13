"""How long each seat has been awaited. Seats that choose at once each keep their own time."""

from domain.instants import Instant, later
from domain.match.state import Match, Wait


def after(
    match: Match, awaiting: tuple[int, ...], acting: int | None, at: Instant
) -> tuple[Wait, ...]:
    """The waits once the next entry is made. Only a seat's own act ends one that is shared."""
    if len(awaiting) < 2 and not match.waits:
        return ()
    going_on = {wait.seat: wait for wait in match.waits if wait.seat != acting}
    if len(awaiting) == 1 and awaiting[0] not in going_on:
        return ()
    return tuple(going_on.get(seat) or Wait(seat, match.version + 1, at) for seat in awaiting)


def deadline(
    match: Match, awaiting: tuple[int, ...], acting: int | None, at: Instant
) -> Instant | None:
    """When the first of those awaited after the next entry runs out of time."""
    if not (seconds := match.settings.turn_seconds):
        return None
    waits = after(match, awaiting, acting, at)
    return later(min(wait.at for wait in waits) if waits else at, seconds)


def of(match: Match) -> tuple[Wait, ...]:
    """One for each seat that is awaited now, in seat order."""
    return match.waits or tuple(Wait(seat, match.version, match.at) for seat in match.awaiting)


def first_late(match: Match, at: Instant) -> int:
    """For a match that is past its deadline."""
    seconds = match.settings.turn_seconds or 0
    return next(wait.seat for wait in of(match) if later(wait.at, seconds) <= at)


def is_current(match: Match, seat: int | None, version: int) -> bool:
    """Whether a seat that last saw `version` has missed only the moves of those awaited with it."""
    return version == match.version or any(
        wait.seat == seat and wait.version <= version < match.version for wait in match.waits
    )
