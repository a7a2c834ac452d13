"""From findings to a verdict, in the shape of a match's."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from app.archive.exports import OPEN_CHECKS, Exports
from app.archive.record import Record
from app.archive.snapshot import lines_of
from domain.audit.formats import Check, Verdict, verdict_of
from domain.record.findings import Finding
from domain.transcript.plain import plain

HISTORY_HOLDS = {"history": "The server still has all that this archive took from it before."}
_MOST_FINDINGS = 1000
_MOST_NAMED = 10
_OPEN = {"deal": "The server could have chosen the deal", "authors": "Some commands are not signed"}


class Report(NamedTuple):
    verdict: Verdict
    # Whether something needs a game or a release that is not installed.
    incomplete: bool


def bounded(findings: Iterable[Finding]) -> list[Finding]:
    """A hostile server could give any number."""
    kept: dict[bool, list[Finding]] = {True: [], False: []}
    for each in findings:
        if len(kept[each.is_fault]) < _MOST_FINDINGS:
            kept[each.is_fault].append(each)
    return kept[True] + kept[False]


def report(
    record: Record, exports: Exports, findings: list[Finding], sound: dict[str, str]
) -> Report:
    """`sound` has what to say of each further check, if it has no finding."""
    tournaments, ratings = (
        sum(1 for _ in lines_of(record.snapshot.path(name))) for name in ("tournaments", "ratings")
    )
    signers = ", ".join(islice(record.keys, _MOST_NAMED))
    sound = {
        "feed": f"Items: {len(record.items)}. They make one chain, signed by {signers}.",
        "matches": f"Matches: {len(exports.judged)}. Each verifies, and is as the feed tells.",
        "tournaments": f"Tournaments: {tournaments}. Each is paired and scored by its rules.",
        "ratings": f"Ratings: {ratings}. Each follows from the matches.",
    } | sound
    checks = []
    for name in dict.fromkeys([*sound, *(each.check for each in findings)]):
        found = [each for each in findings if each.check == name]
        checks += [
            _check(name, False if it.is_fault else None, f"{it.subject}: {it.detail}")
            for it in found
        ]
        checks += [] if found else [_check(name, True, sound[name])]
    incomplete = any(each.kind == "unchecked" for each in findings)
    return Report(verdict_of(*checks, *_open_checks(exports)), incomplete)


def _open_checks(exports: Exports) -> Iterator[Check]:
    for name in OPEN_CHECKS:
        dealt = unproven = 0
        some: list[str] = []
        for judged in exports.judged.values():
            if judged.unproven is not None and judged.facts and judged.facts.start:
                dealt += 1
                unproven += name in judged.unproven
                some += [judged.match_id] * (name in judged.unproven and len(some) < _MOST_NAMED)
        of_those = f"of the {dealt} dealt matches that this run verified"
        if unproven:
            named = ", ".join(some) + " and more" * (unproven > len(some))
            yield _check(name, None, f"{_OPEN[name]} in {unproven} {of_those}: {named}.")
        elif dealt:
            yield _check(name, True, f"It is proven for each {of_those}.")


def _check(name: str, ok: bool | None, detail: str) -> Check:
    return Check(name, ok, None, plain(detail))
