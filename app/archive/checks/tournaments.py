"""Each tournament is paired and scored again, and gives the standings that are shown."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby, zip_longest

from msgspec import to_builtins

from app.archive.disk_map import DiskMap
from app.archive.exports import Exports
from app.archive.record import Record, Told
from app.archive.shapes import ShownTournament, TournamentLine
from domain.audit.documents import quote
from domain.record.findings import Finding
from domain.record.tournaments import KnownMatch, TournamentAudit
from domain.tournament.standings import places
from domain.tournament.state import Tournament

_ALWAYS_SHOWN = ("rank", "player_id", "points", "played", "withdrawn")


def check_tournaments(record: Record, exports: Exports) -> Iterator[Finding]:
    shown, logged, paired = DiskMap(ShownTournament), DiskMap(bool), DiskMap(bool)
    shown.update((it.id, it) for it in record.snapshot.read("tournaments", ShownTournament))
    lines = record.snapshot.read("tournament_events", TournamentLine)
    for tournament_id, log in groupby(lines, lambda each: each.tournament_id):
        audit = TournamentAudit(tournament_id, partial(_known, record, exports))
        yield from _check(audit, tournament_id, log, shown.get(tournament_id), paired)
        logged[tournament_id] = audit.state is not None
    for tournament_id in shown:
        if tournament_id not in logged:
            yield _finding(tournament_id, "It is shown, and has no log.")
    for match in record.summaries.values():
        # A log that could not be followed has had its finding.
        if (its := match.tournament_id) and logged.get(its, True):
            due = match.public and match.created_at <= record.as_of.at
            if due and f"{its} {match.id}" not in paired:
                yield _finding(its, f"Match {match.id} names it, and is in no round of it.")


def _check(
    audit: TournamentAudit,
    tournament_id: str,
    log: Iterable[TournamentLine],
    shown: ShownTournament | None,
    paired: DiskMap[bool],
) -> Iterator[Finding]:
    difference: str | None = "The archive lacks its standings."
    for line in log:
        yield from audit.read(line.version, line.event)
        if not (state := audit.state):
            return
        if line.event["type"] in ("round_paired", "match_replaced"):
            paired.update((f"{tournament_id} {each.match_id}", True) for each in state.pending)
        if difference and shown and line.version >= shown.since:
            difference = _difference(shown, state)
    yield from audit.unfinished()
    if difference:
        yield _finding(tournament_id, difference)


def _known(record: Record, exports: Exports, match_id: str) -> KnownMatch | None:
    told, shown = record.told.get(match_id, Told()), record.summaries.get(match_id)
    if not shown:
        return None
    facts = judged.facts if (judged := exports.judged.get(match_id)) else None
    if not shown.public:
        return KnownMatch(facts, shown.voided, (shown.ended_at or "") <= record.as_of.at)
    last = told.void or told.end
    return KnownMatch(facts, bool(told.void), bool(last and last.position <= record.as_of.position))


def _difference(shown: ShownTournament, state: Tournament) -> str | None:
    if (said := (shown.status, shown.round, shown.public)) != (
        logged := (state.status, state.round, state.terms.public)
    ):
        return (
            f"Its status, round and `public` are {quote(said)}, and its log gives {quote(logged)}."
        )
    for line, place in zip_longest(shown.standings, to_builtins(places(state))):
        if line is not None and place is not None:
            # A server that knew only version 1 showed fewer fields.
            names = [name for name in place if name in line or name in _ALWAYS_SHOWN]
            names = names if state.is_version_1 else place
            line, place = ({name: it.get(name) for name in names} for it in (line, place))
        if line != place:
            return f"Its standings have {quote(line)}, where its log gives {quote(place)}."
    return None


def _finding(tournament_id: str, detail: str) -> Finding:
    return Finding("tournaments", f"tournament {tournament_id[:64]}", detail, "overdue")
