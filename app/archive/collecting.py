"""Fetches the exports that are new, and those that an erasure has changed."""

from app.archive.disk_map import DiskMap
from app.archive.download import Track
from app.archive.exports import Exports, Judged
from app.archive.record import Record
from app.archive.server import Server
from domain.audit.files import LARGEST_FILE
from domain.record.facts import MatchFacts

# Well above what a deck and an entry take, so that only a long match may be a large answer.
_BYTES_FOR_A_MATCH, _BYTES_FOR_AN_ENTRY = 4 * 2**20, 16 * 2**10


def collect(server: Server, record: Record, exports: Exports, track: Track) -> int:
    """Gives how many it fetched."""
    wanted = DiskMap(int)
    wanted.update(
        (match_id, version)
        for match_id, version, last_hash in record.ended()
        if not _is_current(exports.judged.get(match_id), last_hash, record)
    )
    for match_id in track(wanted, len(wanted), "Fetching matches"):
        most = min(
            _BYTES_FOR_A_MATCH + max(wanted[match_id], 0) * _BYTES_FOR_AN_ENTRY, LARGEST_FILE
        )
        if (data := server.download(f"matches/{match_id}/export", most)) is None:
            continue
        new, old = exports.judge_as(match_id, data), exports.judged.get(match_id)
        held = old.facts if old and old.offset is not None else None
        if new.findings or not new.facts or _hash(held or new.facts) != _hash(new.facts):
            exports.set_aside(new, data)
        elif not held or (held != new.facts and _is_an_erasure(held, new.facts, record)):
            exports.add(new, data)
    return len(wanted)


def _is_current(judged: Judged | None, last_hash: str | None, record: Record) -> bool:
    if not (judged and judged.facts and judged.offset is not None):
        return False
    own, shown = judged.facts.summary, record.summaries.get(judged.match_id)
    if shown and (shown.hash, shown.seats) != (own.hash, own.seats):
        return False
    return own.hash == last_hash and not any(map(record.was_erased, judged.facts.people))


def _is_an_erasure(old: MatchFacts, new: MatchFacts, record: Record) -> bool:
    return len(old.people) == len(new.people) and all(
        map(record.may_become, old.people, new.people)
    )


def _hash(match: MatchFacts) -> str:
    return match.summary.hash
