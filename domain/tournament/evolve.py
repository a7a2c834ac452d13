"""How an event changes a tournament."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import permutations
from typing import Any

from msgspec.structs import replace

from domain.tournament import events
from domain.tournament.events import Forfeit, Meeting, TournamentEvent
from domain.tournament.state import Entrant, Tournament
from domain.values import with_item, without_index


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
        case events.Withdrew():
            removed = event.by_operator or event.by_creator is True
            state = _changed(state, event.entrant, withdrawn=True, removed=removed)
            return replace(state, to_arrange=to_arrange)
        case events.Returned():
            return _changed(state, event.entrant, withdrawn=False)
        case events.Disqualified() if state.over:
            return _changed(state, event.entrant, disqualified=True)
        case events.Disqualified():
            state = _changed(state, event.entrant, disqualified=True, withdrawn=True)
            return replace(state, to_arrange=to_arrange)
        case events.Reinstated():
            return _changed(state, event.entrant, disqualified=False)
        case events.TournamentStarted():
            return replace(state, status="playing", rounds=event.rounds)
        case events.RoundPaired():
            return _paired(state, event)
        case events.MatchesArranged():
            return replace(state, to_arrange=None)
        case events.MatchScored():
            return _scored(state, event)
        case events.ScoreAnnulled():
            return _credited(state, event.meeting, [-Fraction(*each) for each in event.points])
        case events.MatchReplaced():
            others = (each for each in state.pending if each.match_id != event.match_id)
            return replace(state, pending=(*others, event.meeting), to_arrange=state.version)
        case events.TournamentEnded():
            state = _forfeited(state, event.forfeits or ())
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
    for number in event.byes:
        state = _gaining(state, number, Fraction(state.is_swiss))
        state = _changed(state, number, byes=state.entrants[number].byes + 1)
    tables = tuple(each.entrants for each in event.meetings if state.is_swiss)
    return replace(
        _forfeited(state, event.forfeits or ()),
        round=event.round,
        pending=event.meetings,
        past_tables=state.past_tables + tables,
        to_arrange=state.version if event.meetings else None,
    )


def _forfeited(state: Tournament, forfeits: Iterable[Forfeit]) -> Tournament:
    for each in forfeits:
        state = _weighing(_gaining(state, each.winner, Fraction(1)), each.winner, each.absent, 2)
    return state


def _scored(state: Tournament, event: events.MatchScored) -> Tournament:
    table = event.meeting.entrants
    for number in event.absent or ():
        state = _changed(state, number, withdrawn=True)
        # A bye is no prize for one who has never come.
        if state.is_swiss and not state.entrants[number].played:
            state = _changed(state, number, points=(0, 1), byes=0)
    for number in table:
        state = _changed(state, number, played=state.entrants[number].played + 1)
    sides = zip(table, event.teams or table, strict=True) if state.is_swiss else ()
    for (number, side), (other, its_side) in permutations(sides, 2):
        if side != its_side:
            state = _weighing(state, number, other, 2)
    state = _credited(state, event.meeting, [Fraction(*each) for each in event.points])
    return replace(state, pending=tuple(each for each in state.pending if each != event.meeting))


def _credited(state: Tournament, meeting: Meeting, gains: list[Fraction]) -> Tournament:
    for seat, (number, gain) in enumerate(zip(meeting.entrants, gains, strict=True)):
        state = _gaining(state, number, gain)
        if not state.is_swiss:
            state = _weighing(state, number, meeting.entrants[1 - seat], int(2 * gain))
    return state


def _gaining(state: Tournament, number: int, gain: Fraction) -> Tournament:
    points = Fraction(*state.entrants[number].points) + gain
    return _changed(state, number, points=points.as_integer_ratio())


def _weighing(state: Tournament, number: int, rival: int, halves: int) -> Tournament:
    if state.is_version_1 or not halves:
        return state
    weights = bytearray(state.entrants[number].rivals or len(state.entrants))
    weights[rival] += halves
    return _changed(state, number, rivals=bytes(weights))


def _changed(state: Tournament, number: int, **fields: Any) -> Tournament:
    entrant = replace(state.entrants[number], **fields)
    return replace(state, entrants=with_item(state.entrants, number, entrant))
