"""A tournament at one version, and how an event changes it."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Literal

from msgspec.structs import replace

from domain.tournament import events
from domain.tournament.events import Meeting, Points, TournamentEvent, TournamentTerms
from domain.values import Value, with_item, without_index

TournamentStatus = Literal["open", "playing", "finished", "cancelled"]


class Entrant(Value, frozen=True):
    player_id: str
    points: Points = (0, 1)
    played: int = 0
    byes: int = 0
    withdrawn: bool = False
    # Withdrawn by the operator.
    removed: bool = False


class Place(Value, frozen=True):
    rank: int
    player_id: str
    points: float
    played: int
    withdrawn: bool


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
    # Who has sat together. Only a Swiss pairing needs it.
    past_tables: tuple[tuple[int, ...], ...] = ()
    # The version since which the pending matches have to be made, or somebody taken out of them.
    to_arrange: int | None = None

    @property
    def over(self) -> bool:
        return self.status in ("finished", "cancelled")

    @property
    def needs_a_round(self) -> bool:
        return self.status == "playing" and not self.pending

    def number_of(self, player_id: str) -> int | None:
        return next(
            (n for n, each in enumerate(self.entrants) if each.player_id == player_id), None
        )

    def ranking(self) -> list[int]:
        """The entrants by points, and then in the order in which they entered."""
        points = [each.points[0] / each.points[1] for each in self.entrants]
        return sorted(range(len(points)), key=lambda number: -points[number])

    def places(self) -> list[Place]:
        """Equal points share a rank."""
        places, ranks = [], dict[float, int]()
        for place, number in enumerate(self.ranking(), 1):
            each = self.entrants[number]
            points = each.points[0] / each.points[1]
            rank = ranks.setdefault(points, place)
            places.append(Place(rank, each.player_id, points, each.played, each.withdrawn))
        return places


def begin(created: events.TournamentCreated) -> Tournament:
    return Tournament(created.player_id, created.terms, rounds=created.terms.rounds)


def evolve(state: Tournament, event: TournamentEvent) -> Tournament:
    state = replace(state, version=state.version + 1)
    entrants, to_arrange = state.entrants, state.version if state.pending else None
    match event:
        case events.Entered():
            return replace(state, entrants=(*entrants, Entrant(event.player_id)))
        case events.Withdrew() if state.status == "open":
            return replace(state, entrants=without_index(entrants, event.entrant))
        case events.Withdrew(entrant=number):
            gone = replace(entrants[number], withdrawn=True, removed=event.by_operator)
            entrants = with_item(entrants, number, gone)
            return replace(state, entrants=entrants, to_arrange=to_arrange)
        case events.TournamentStarted():
            return replace(state, status="playing", rounds=event.rounds)
        case events.RoundPaired():
            return _paired(state, event)
        case events.MatchesArranged():
            return replace(state, to_arrange=None)
        case events.MatchScored(meeting=meeting):
            gains = [Fraction(*each) for each in event.points]
            state = _credited(state, meeting.entrants, gains, played=1)
            return replace(state, pending=tuple(each for each in state.pending if each != meeting))
        case events.ScoreAnnulled():
            losses = [-Fraction(*each) for each in event.points]
            return _credited(state, event.meeting.entrants, losses)
        case events.MatchReplaced():
            others = (each for each in state.pending if each.match_id != event.match_id)
            return replace(state, pending=(*others, event.meeting), to_arrange=state.version)
        case events.TournamentEnded():
            return replace(state, status=event.status, to_arrange=to_arrange)
    raise ValueError("a tournament is created only once")


def with_player_replaced(state: Tournament, old_id: str, new_id: str) -> Tournament:
    entrants = tuple(
        replace(each, player_id=new_id) if each.player_id == old_id else each
        for each in state.entrants
    )
    creator_id = new_id if state.creator_id == old_id else state.creator_id
    return replace(state, creator_id=creator_id, entrants=entrants)


def _paired(state: Tournament, event: events.RoundPaired) -> Tournament:
    swiss = state.terms.format == "swiss"
    state = _credited(state, event.byes, [Fraction(swiss)] * len(event.byes), byes=1)
    return replace(
        state,
        round=event.round,
        pending=event.meetings,
        past_tables=state.past_tables + tuple(each.entrants for each in event.meetings if swiss),
        to_arrange=state.version if event.meetings else None,
    )


def _credited(
    state: Tournament,
    numbers: Iterable[int],
    gains: Iterable[Fraction],
    played: int = 0,
    byes: int = 0,
) -> Tournament:
    entrants = list(state.entrants)
    for number, gain in zip(numbers, gains, strict=True):
        was = entrants[number]
        points = (Fraction(*was.points) + gain).as_integer_ratio()
        entrants[number] = replace(
            was, points=points, played=was.played + played, byes=was.byes + byes
        )
    return replace(state, entrants=tuple(entrants))
