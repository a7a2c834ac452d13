"""The `deal` check: whether a player's entropy was the last thing to enter the deal.

The draws depend on the entry's version and on the seats too. So any entry between the entropy and
the start lets whoever knows the seed try one deal after another.
"""

from collections.abc import Container
from typing import NamedTuple

from msgspec import UNSET

from domain.fairness.canonical import canonical
from domain.match.commands import Create, Join, Start
from domain.match.entries import FullEntry
from domain.match.evolve import Step
from domain.values import Occupant

_STEERABLE = "so the server could have chosen the deal."


class _Share(NamedTuple):
    entry: FullEntry
    entropy: str
    # Seats are renumbered, and occupants are not.
    occupant: Occupant


class DealProof:
    def __init__(self) -> None:
        self._last: _Share | None = None
        self._deal: Step | None = None

    def read(self, step: Step) -> None:
        """Takes each entry that the rules allow, in order."""
        entry, match = step
        if self._deal:
            return
        command = entry.command
        if (
            isinstance(command, (Create, Join, Start))
            and command.entropy
            and entry.seat is not None
        ):
            self._last = _Share(entry, command.entropy, match.occupants[entry.seat])
        if isinstance(command, Start):
            self._deal = step

    def finding(self, first_fault: int | None, unproven: Container[int]) -> tuple[bool | None, str]:
        """`ok` and the detail. `unproven` are the erased versions that no digest vouches for."""
        deal, last = self._deal, self._last
        if first_fault is not None and (deal is None or first_fault <= deal.entry.version):
            return None, f"The log is at fault at version {first_fault}, so it proves no deal."
        if deal is None:
            return None, "No cards were dealt."
        if last is None:
            return None, f"No player sent entropy, {_STEERABLE}"
        if isinstance(last.entry.command, Create):
            return None, f"The only entropy came before the seed was drawn, {_STEERABLE}"
        given, dealt = last.entry.version, deal.entry.version
        if given < dealt - 1:
            between = f"the last entropy, at version {given}, and the start, at {dealt}"
            return None, f"The lobby changed between {between}, {_STEERABLE}"
        if given < dealt and getattr(deal.entry.command, "partner", UNSET) is not UNSET:
            return None, f"A partner was chosen after the last entropy, {_STEERABLE}"
        if given in unproven:
            erased = f"The last entropy is in version {given}, which is erased and not proven"
            return None, f"{erased}, {_STEERABLE}"
        seat = deal.match.seats[deal.match.occupants.index(last.occupant)]
        whose = f"{_quoted(seat.name)}, seat {seat.seat}"
        return True, (
            f"The last thing to enter the deal was the entropy of {whose}, at version {given}: "
            f"{_quoted(last.entropy)}."
        )


def _quoted(text: str) -> str:
    """Whole, since its sender must be able to tell that it is the text that was sent."""
    return canonical(text).decode()
