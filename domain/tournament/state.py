"""A tournament at one version."""

from typing import Literal

from domain.tournament.events import Meeting, Points, TournamentTerms
from domain.values import Value

TournamentStatus = Literal["open", "playing", "finished", "cancelled"]
# Each has entrants' numbers, in the order of their seats.
Tables = list[tuple[int, ...]]


class Entrant(Value, frozen=True):
    player_id: str
    points: Points = (0, 1)
    played: int = 0
    byes: int = 0
    withdrawn: bool = False
    # Withdrawn by the operator or the creator, and so for good.
    removed: bool = False
    disqualified: bool = False
    # For each entrant, how many halves of its points count in this one's tiebreak.
    rivals: bytes = b""


class Tournament(Value, frozen=True):
    creator_id: str | None
    terms: TournamentTerms
    version: int = 1
    status: TournamentStatus = "open"
    entrants: tuple[Entrant, ...] = ()
    round: int = 0
    rounds: int | None = None
    # Those of this round that have no score yet.
    pending: tuple[Meeting, ...] = ()
    # Who has sat together, and in which seats. Only a Swiss pairing needs it.
    past_tables: tuple[tuple[int, ...], ...] = ()
    # The version since which the pending matches have to be made, or somebody taken out of them.
    to_arrange: int | None = None

    @property
    def over(self) -> bool:
        return self.status in ("finished", "cancelled")

    @property
    def needs_a_round(self) -> bool:
        return self.status == "playing" and not self.pending

    @property
    def is_swiss(self) -> bool:
        return self.terms.format == "swiss"

    @property
    def is_version_1(self) -> bool:
        """It has no tiebreak, forfeit, return or disqualification, and drops no absentee."""
        return self.terms.tournament_version == 1

    @property
    def present(self) -> set[int]:
        return {number for number, each in enumerate(self.entrants) if not each.withdrawn}

    def number_of(self, player_id: str) -> int | None:
        return next(
            (n for n, each in enumerate(self.entrants) if each.player_id == player_id), None
        )
