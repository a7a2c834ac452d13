"""Decides each event of a tournament's log again, and holds its scores to its matches."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

import msgspec

from domain.audit.documents import field, quote
from domain.match.erasure import is_erased
from domain.record.facts import MatchFacts, digest_of
from domain.record.findings import Finding, Kind
from domain.refusals import Refusal
from domain.tournament import decide, events, pairing, points
from domain.tournament.events import KNOWN_TOURNAMENT_VERSIONS, Meeting, TournamentEvent
from domain.tournament.evolve import begin, evolve
from domain.tournament.state import Tournament

# A forged event can name any entrant, and divide by 0.
_MALFORMED = (ValueError, LookupError, ArithmeticError)


class KnownMatch(NamedTuple):
    # `None` while it is not over.
    facts: MatchFacts | None
    voided: bool
    # Whether the tournament has had time to learn of its end, and of any void.
    settled: bool


class TournamentAudit:
    """`find` gives a match as it stood after the log was read, or `None` if there is none."""

    def __init__(self, tournament_id: str, find: Callable[[str], KnownMatch | None]) -> None:
        # `None` before the first event, and after one from which there is no going on.
        self.state: Tournament | None = None
        self._id, self._find = tournament_id, find
        self._version = 0
        self._options = ""
        # The matches that must exist, and the scores that stand.
        self._made: set[str] = set()
        self._scores: dict[str, events.MatchScored] = {}

    def read(self, version: object, document: Any) -> list[Finding]:
        self._version += 1
        state, self.state = self.state, None
        if state is None and self._version > 1:
            return []
        if version != self._version:
            return [self._finding(f"Version {quote(version)} stands where {self._version} should.")]
        try:
            return self._follow(state, document) if state else self._begin(document)
        except Refusal as refusal:
            return [self._at(f"The rules refuse {quote(document)}. {refusal.detail}")]
        except _MALFORMED:
            return [self._at(f"{quote(document)} is no event that a server could record.")]

    def unfinished(self) -> Iterator[Finding]:
        """What the whole log should hold by now, and does not."""
        if not self._version:
            yield self._finding("It has no log.")
        if self.state is None:
            return
        for meeting in self.state.pending:
            if not (known := self._find(meeting.match_id)):
                if meeting.match_id in self._made:
                    yield self._missing(meeting)
            elif known.facts and known.settled and not (self.state.over and known.facts.restored):
                yield self._finding(f"Match {meeting.match_id} is over, with no score.", "overdue")
        for match_id, scored in self._scores.items():
            known = self._find(match_id)
            if known and known.voided and known.settled and any(n for n, _ in scored.points):
                yield self._finding(f"Match {match_id} is voided, and still counts.", "overdue")

    def _begin(self, document: Any) -> list[Finding]:
        version = field(document, "terms", "tournament_version") or 1
        if version not in KNOWN_TOURNAMENT_VERSIONS:
            unknown = f"This release does not know tournament version {quote(version)}."
            return [self._finding(unknown, "unchecked")]
        created = msgspec.convert(document, events.TournamentCreated)
        self.state, self._options = begin(created), digest_of(created.options)
        return []

    def _follow(self, state: Tournament, document: Any) -> list[Finding]:
        event: TournamentEvent = msgspec.convert(document, TournamentEvent)
        if (due := self._due(state, event)) != [event]:
            gives = quote(due[0]) if due else "no such event"
            return [self._at(f"Recorded {quote(event)}, but the rules give {gives}.")]
        findings = [*self._against_its_match(state, event)]
        self.state = evolve(state, event)
        return findings

    def _due(self, state: Tournament, event: TournamentEvent) -> decide.Events:
        """What the server would record, if asked for the same."""
        match event:
            case events.Entered():
                return decide.enter(state, event.player_id)
            case events.Withdrew(entrant=number, by_creator=True):
                return decide.expel(state, state.entrants[number].player_id, state.creator_id)
            case events.Withdrew(entrant=number):
                return decide.withdraw(state, state.entrants[number].player_id, event.by_operator)
            case events.Returned(entrant=number):
                return decide.enter(state, state.entrants[number].player_id)
            case events.Disqualified(entrant=number):
                return decide.ban(state, state.entrants[number].player_id)
            case events.Reinstated(entrant=number):
                return decide.lift_ban(state, state.entrants[number].player_id)
            case events.TournamentStarted():
                return decide.start(state, state.creator_id)
            case events.TournamentEnded(status="cancelled"):
                return decide.cancel(state, state.creator_id)
            case events.RoundPaired() | events.TournamentEnded() if state.needs_a_round:
                ids = dict(enumerate(each.match_id for each in getattr(event, "meetings", ())))
                *_, tables = pairing.pair(state)
                return decide.next_round(state, tables or [], lambda _, n: ids.get(n, ""))
            case events.MatchesArranged():
                return decide.note_arranged(state, state.to_arrange)
            case events.MatchScored(meeting=meeting):
                given = [Fraction(*each) for each in event.points]
                absent = [*map(meeting.entrants.index, event.absent or ())]
                score = points.Score(given, absent, event.teams or ())
                return decide.score(state, meeting.match_id, score)
            case events.ScoreAnnulled(meeting=meeting) if meeting.match_id in self._scores:
                return decide.annul(self._scores.pop(meeting.match_id))
            case events.MatchReplaced():
                return decide.play_again(
                    state, event.match_id, event.number, event.meeting.match_id
                )
        return []

    def _against_its_match(self, state: Tournament, event: TournamentEvent) -> Iterator[Finding]:
        match event:
            case events.MatchesArranged() if state.status == "playing":
                self._made = {each.match_id for each in state.pending}
            case events.MatchScored(meeting=meeting):
                if meeting.match_id in self._scores:
                    yield self._at(f"Match {meeting.match_id} is scored twice.")
                self._scores[meeting.match_id] = event
                yield from self._score_faults(state, event)
            case events.ScoreAnnulled(meeting=meeting):
                if (known := self._find(meeting.match_id)) and not known.voided:
                    yield self._at(f"Match {meeting.match_id} is annulled, but was never voided.")
            case events.MatchReplaced():
                known = self._find(event.match_id)
                if not (known and known.facts and known.facts.restored):
                    yield self._at(f"Match {event.match_id} is replaced, but no restore ended it.")

    def _score_faults(self, state: Tournament, scored: events.MatchScored) -> Iterator[Finding]:
        meeting = scored.meeting
        if not (known := self._find(meeting.match_id)):
            yield self._missing(meeting)
        elif not (facts := known.facts) or facts.restored:
            yield self._at(f"Match {meeting.match_id} is scored, but has no sound result.")
        elif wrong := self._wrong_terms(state, meeting, facts):
            yield self._at(f"Match {meeting.match_id} is not the one that was paired: {wrong}.")
        elif [scored] != (due := decide.score(state, meeting.match_id, points.for_match(facts))):
            recorded, right = (_in_words(each) for each in (scored, *due))
            yield self._at(
                f"Match {meeting.match_id} is scored {recorded}, but its result gives {right}."
            )

    def _wrong_terms(self, state: Tournament, meeting: Meeting, match: MatchFacts) -> str | None:
        paired = [state.entrants[number].player_id for number in meeting.entrants]
        # An erasure reaches the matches before the tournaments.
        if len(paired) != len(match.invite) or not all(
            one == other or is_erased(one) or is_erased(other)
            for one, other in zip(paired, match.invite, strict=True)
        ):
            return "it has other players"
        summary = match.summary
        if summary.tournament_id and (summary.tournament_id, summary.round) != (
            self._id,
            state.round,
        ):
            return "it names another tournament or round"
        if match.options_digest != self._options or summary.rated != (state.creator_id is None):
            return "it has other options, or is rated otherwise"
        for name in ("game", "rules_version", "turn_seconds", "public", "signed"):
            if getattr(summary, name) != getattr(state.terms, name):
                return f"it has another {name}"
        return None

    def _missing(self, meeting: Meeting) -> Finding:
        return self._finding(f"It names the match {meeting.match_id}, which is missing.")

    def _at(self, detail: str) -> Finding:
        return self._finding(f"At version {self._version}: {detail}")

    def _finding(self, detail: str, kind: Kind = "fault") -> Finding:
        return Finding("tournaments", f"tournament {self._id}", detail, kind)


def _in_words(scored: Any) -> str:
    shares = ", ".join(str(Fraction(*each)) for each in scored.points)
    more = {"absent": scored.absent, "teams": scored.teams}
    return shares + "".join(f", {name} {quote(each)}" for name, each in more.items() if each)
