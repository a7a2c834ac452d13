"""How long each seat has been awaited. Seats that choose at once each keep their own time."""

from msgspec import UNSET
from msgspec.structs import replace

from domain.instants import Instant, later
from domain.match.events import SeatsAwaited
from domain.match.state import Match, Wait


def awaited(
    match: Match, seats: tuple[int, ...], window: int | None, acting: int | None, at: Instant
) -> SeatsAwaited:
    """The next entry's last event, whose deadline is when the first of them runs out of time."""
    if not (seconds := window or match.settings.turn_seconds):
        return SeatsAwaited(seats, None)
    waits = after(going_on(match, seats, window), seats, acting, at)
    deadline = later(min(wait.at for wait in waits) if waits else at, seconds)
    return SeatsAwaited(seats, deadline, window or UNSET)


def going_on(match: Match, seats: tuple[int, ...], window: int | None) -> Match:
    """Waits start afresh as a window opens or closes, and when one takes in another seat."""
    is_new = window != match.window or (window and not set(seats) <= set(match.awaiting))
    return replace(match, window=window, waits=()) if is_new else match


def after(
    match: Match, awaiting: tuple[int, ...], acting: int | None, at: Instant
) -> tuple[Wait, ...]:
    """The waits once the next entry is made. Only a seat's own act ends one that is shared."""
    if len(awaiting) < 2 and not (match.waits or match.window):
        return ()
    kept = {wait.seat: wait for wait in match.waits if wait.seat != acting}
    if len(awaiting) == 1 and awaiting[0] not in kept and not match.window:
        return ()
    return tuple(kept.get(seat) or Wait(seat, match.version + 1, at) for seat in awaiting)


def of(match: Match) -> tuple[Wait, ...]:
    """One for each seat that is awaited now, in seat order."""
    return match.waits or tuple(Wait(seat, match.version, match.at) for seat in match.awaiting)


def first_late(match: Match, at: Instant) -> int:
    """For a match that is past its deadline."""
    seconds = match.seconds_allowed or 0
    return next(wait.seat for wait in of(match) if later(wait.at, seconds) <= at)


def is_current(match: Match, seat: int | None, version: int) -> bool:
    """Whether a seat that last saw `version` has missed only the moves of those awaited with it."""
    return version == match.version or any(
        wait.seat == seat and wait.version <= version < match.version for wait in match.waits
    )
