"""Each match's export verifies, and agrees with its items and with the summary that is shown."""

from collections.abc import Iterator

from msgspec.structs import replace

from app.archive.exports import Exports, Judged
from app.archive.record import Record, Told
from app.archive.shapes import Item
from domain.audit.documents import quote
from domain.match.results import with_draw
from domain.match.views import Summary
from domain.record.facts import MatchFacts
from domain.record.findings import Finding, Kind

# The others are in no log, or have a check of their own.
_FROM_THE_LOG = (
    *("hash", "version", "status", "result", "seats", "game", "rules_version", "options", "public"),
    *("rated", "signed", "commitment", "turn_seconds", "tag"),
    *("created_at", "started_at", "ended_at"),
)

Faults = Iterator[tuple[str, Kind]]


def check_matches(record: Record, exports: Exports) -> Iterator[Finding]:
    for match_id in _every_id(record, exports):
        told, shown = record.told.get(match_id, Told()), record.summaries.get(match_id)
        judged = exports.judged.get(match_id)
        yield from judged.findings if judged else ()
        for detail, kind in _faults(record, told, shown, judged):
            yield Finding("matches", f"match {match_id[:64]}", detail, kind)


def _every_id(record: Record, exports: Exports) -> Iterator[str]:
    yield from record.told
    yield from (each for each in record.summaries if each not in record.told)
    yield from (it for it in exports.judged if it not in record.told and it not in record.summaries)


def _faults(record: Record, told: Told, shown: Summary | None, judged: Judged | None) -> Faults:
    facts = judged.facts if judged else None
    if told.repeat:
        yield f"The feed has a second `{told.repeat.type}`, at {told.repeat.position}.", "fault"
    if told != Told() and not shown:
        yield "The feed tells of it, and the server no longer shows it.", "overdue"
    if not judged and (told.end or (shown and shown.result and not shown.public)):
        yield "It has ended, and there is no export of it.", "fault"
    if (known := facts.summary if facts else shown) and known.public:
        for item, at, what in (
            (told.start, known.started_at, "start"),
            (told.end, known.ended_at, "end"),
        ):
            if at and at <= record.as_of.at and not item:
                yield f"It is public, and the feed lacks its {what}, at {at[:30]}.", "overdue"
    if shown and shown.public:
        in_the_log = bool(
            shown.result and shown.status == "abandoned" and shown.result.reason == "voided"
        )
        if shown.voided and not (told.void or in_the_log):
            yield "It is shown as voided, and the feed has no `match_voided` for it.", "overdue"
        if told.void and not shown.voided:
            yield f"The feed voids it at {told.void.position}, and it is not shown so.", "overdue"
    if judged and not facts and not judged.findings:
        yield "Its export has no ending.", "fault"
    if judged and facts:
        if doubt := record.doubt_about(judged.signer, judged.signed_at):
            yield f"Its export is not the server's word. {doubt}", "overdue"
        yield from _against_items(facts, told)
        # A run that was cut short may have fetched one that was in play in the run before.
        if shown and (shown.result or (facts.summary.ended_at or "") <= record.as_of.at):
            yield from _against_summary(facts, shown)
        if any(map(record.was_erased, facts.people)):
            yield "Its export still names a player who was erased.", "overdue"


def _against_items(facts: MatchFacts, told: Told) -> Faults:
    own = facts.summary
    if told != Told() and not own.public:
        yield "The public feed tells of it, and its log says that it is private.", "fault"
    start, end = facts.start or (None, None), (own.version, own.hash)
    for item, logged in ((told.start, (*start, own.started_at)), (told.end, (*end, own.ended_at))):
        if item and (item.version, item.entry_hash, item.at) != logged:
            yield _unlike(item, logged), "fault"
    if told.void and (told.void.version, told.void.entry_hash) != end:
        yield _unlike(told.void, end), "fault"


def _unlike(item: Item, logged: tuple[object, ...]) -> str:
    told = (item.version, item.entry_hash, item.at)[: len(logged)]
    return (
        f"The `{item.type}` at position {item.position} has {quote(told)}, "
        f"and the export has {quote(logged)}."
    )


def _against_summary(facts: MatchFacts, shown: Summary) -> Faults:
    # An archive may be older than `draw`.
    shown = replace(shown, result=shown.result and with_draw(shown.result))
    for name in _FROM_THE_LOG:
        if (said := getattr(shown, name)) != (logged := getattr(facts.summary, name)):
            detail = f"Its `{name}` is shown as {quote(said)}, and its export has {quote(logged)}."
            # An erasure may be under way, and a match may have ended since it was shown.
            yield detail, "overdue" if name == "seats" or not shown.result else "fault"
            return
