"""What may be done to a tournament. Each gives the events that follow, or raises a refusal."""

from collections.abc import Callable

from msgspec import UNSET

from domain.refusals import Code, Refusal
from domain.tournament import events, pairing
from domain.tournament.events import Meeting, TournamentEvent
from domain.tournament.points import Score
from domain.tournament.state import Tables, Tournament

MOST_ENTRANTS = 256

Events = list[TournamentEvent]


def enter(state: Tournament, player_id: str) -> Events:
    number = state.number_of(player_id)
    if number is not None and state.status == "playing" and not state.is_version_1:
        entrant = state.entrants[number]
        if entrant.removed or entrant.disqualified:
            raise Refusal(Code.BARRED, "You were removed from this tournament.")
        return [events.Returned(number)] if entrant.withdrawn else []
    _require_open(state)
    if number is not None:
        return []
    if len(state.entrants) >= MOST_ENTRANTS:
        raise Refusal(Code.TOURNAMENT_FULL, f"The tournament has its {MOST_ENTRANTS} entrants.")
    return [events.Entered(player_id)]


def withdraw(state: Tournament, player_id: str, by_operator: bool = False) -> Events:
    _require_not_over(state)
    number = state.number_of(player_id)
    if number is None or state.entrants[number].withdrawn:
        return []
    return [events.Withdrew(number, by_operator)]


def expel(state: Tournament, player_id: str, caller_id: str | None) -> Events:
    _require_creator(state, caller_id)
    _require_not_over(state)
    if (number := state.number_of(player_id)) is None:
        return []
    entrant = state.entrants[number]
    is_out_for_good = entrant.removed or (entrant.withdrawn and state.is_version_1)
    return [] if is_out_for_good else [events.Withdrew(number, False, by_creator=True)]


def ban(state: Tournament, player_id: str) -> Events:
    if state.status == "open" or state.is_version_1:
        return remove(state, player_id, by_operator=True)
    number = state.number_of(player_id)
    if number is None or state.entrants[number].disqualified:
        return []
    return [events.Disqualified(number)]


def lift_ban(state: Tournament, player_id: str) -> Events:
    number = state.number_of(player_id)
    if number is None or not state.entrants[number].disqualified:
        return []
    return [events.Reinstated(number)]


def remove(state: Tournament, player_id: str, by_operator: bool) -> Events:
    """For a player who is gone. Nobody else could start a tournament that it made."""
    if state.over:
        return []
    orphaned = state.status == "open" and state.creator_id == player_id
    return withdraw(state, player_id, by_operator) + (cancel(state, player_id) if orphaned else [])


def start(state: Tournament, caller_id: str | None) -> Events:
    _require_creator(state, caller_id)
    _require_open(state)
    count, seats = len(state.entrants), state.terms.seats
    if count < seats:
        raise Refusal(
            Code.NOT_ENOUGH_PLAYERS,
            f"The tournament needs {seats} entrants and has {count}.",
            f"El torneo necesita {seats} participantes y tiene {count}.",
        )
    return [events.TournamentStarted(rounds_of(state))]


def rounds_of(state: Tournament) -> int:
    count = len(state.entrants)
    if not state.is_swiss:
        return count - 1 + count % 2
    # By default, enough for only one to have won them all.
    return state.terms.rounds or (count - 1).bit_length()


def cancel(state: Tournament, caller_id: str | None) -> Events:
    """The operator, who has no id, may cancel any."""
    if caller_id is not None:
        _require_creator(state, caller_id)
    _require_not_over(state)
    return [events.TournamentEnded("cancelled")]


def next_round(state: Tournament, tables: Tables, match_id: Callable[[int, int], str]) -> Events:
    """`tables` are what `pairing.pair` gives, and `match_id` names one by its round and number."""
    left, paired = state.present, state.round
    if paired == state.rounds or len(left) < state.terms.seats:
        unplayed = pairing.forfeits(state, range(paired, state.rounds or 0))
        return [events.TournamentEnded("finished", unplayed or UNSET)]
    meetings = tuple(Meeting(match_id(paired + 1, n), table) for n, table in enumerate(tables))
    forfeits = pairing.forfeits(state, [paired])
    byes = tuple(sorted(left.difference(*tables, (each.winner for each in forfeits))))
    return [events.RoundPaired(paired + 1, meetings, byes, forfeits or UNSET)]


def note_arranged(state: Tournament, as_of: int | None) -> Events:
    """Nothing, if there has been more to arrange since."""
    return [events.MatchesArranged()] if as_of and state.to_arrange == as_of else []


def score(state: Tournament, match_id: str, given: Score) -> Events:
    points, absent, teams = Score(given.points) if state.is_version_1 else given
    exact = tuple(each.as_integer_ratio() for each in points)
    return [
        events.MatchScored(
            each, exact, tuple(each.entrants[place] for place in absent) or UNSET, teams or UNSET
        )
        for each in state.pending
        if each.match_id == match_id
    ]


def play_again(state: Tournament, match_id: str, number: int, new_id: str) -> Events:
    if state.over:
        return []
    return [
        events.MatchReplaced(match_id, state.round, number, Meeting(new_id, each.entrants))
        for each in state.pending
        if each.match_id == match_id
    ]


def annul(scored: events.MatchScored) -> Events:
    return [events.ScoreAnnulled(scored.meeting, scored.points)]


def _require_creator(state: Tournament, caller_id: str | None) -> None:
    if caller_id != state.creator_id:
        raise Refusal(Code.NOT_ORGANISER, "Only the tournament's creator may do that.")


def _require_open(state: Tournament) -> None:
    _require_not_over(state)
    if state.status != "open":
        raise Refusal(Code.TOURNAMENT_STARTED, "The tournament has started already.")


def _require_not_over(state: Tournament) -> None:
    if state.over:
        raise Refusal(Code.TOURNAMENT_OVER, f"The tournament is {state.status}.")
