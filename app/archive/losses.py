"""What a restore took away from the server. The archive keeps it apart, in `lost`."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from app.archive.disk_map import DiskMap
from app.archive.exports import Exports
from app.archive.record import Record
from app.archive.shapes import Item
from app.archive.snapshot import Snapshot, as_line, lines_of, replacing
from app.runtime.ids import new_id
from domain.audit.documents import parse, typed
from domain.audit.formats import ERASED_EXPORT_FORMAT
from domain.match import erasure
from domain.record.findings import Finding

_MOST_NAMED = 20


def set_apart(
    held: Snapshot, served: Record, exports: Exports, restores: list[Item]
) -> Iterator[Finding]:
    """Each step can be repeated. `restores` are those that the archive has yet to take in."""
    lost = held.folder / "lost"
    last_hashes = DiskMap(str)
    last_hashes.update((match_id, last_hash or "") for match_id, _, last_hash in served.ended())
    gone = DiskMap(int)
    for match_id, judged in exports.judged.items():
        last_hash = judged.facts and judged.facts.summary.hash
        if judged.offset is not None and last_hashes.get(match_id) != last_hash:
            gone[match_id] = judged.offset
    if gone:
        with replacing(lost / f"{restores[-1].position}-matches.jsonl") as write:
            for match_id, offset in gone.items():
                write(exports.document(offset).rstrip() + b"\n")
                exports.remove(match_id)

    for restore in restores:
        items, named = 0, []
        with replacing(lost / f"{restore.position}-feed.jsonl") as write:
            for document in held.documents("feed"):
                item = typed(document, Item)
                if served.restore_that_took(item.position) == restore:
                    write(as_line(document))
                    items += 1
                    what = f"{item.type} {item.match_id or item.player_hash or ''}".strip()
                    named += [f"{item.position} ({what})"] * (items <= _MOST_NAMED)
        detail = (
            f"A backup was restored at {restore.at}, back to position {restore.back_to}. "
            f"Items that it took away from this archive: {items}."
        )
        if named:
            detail += f" They were {', '.join(named)}{' and more' * (items > _MOST_NAMED)}."
        yield Finding("restored", f"position {restore.position}", detail, "note")
    if gone:
        ids = ", ".join(islice(gone, _MOST_NAMED)) + " and more" * (len(gone) > _MOST_NAMED)
        detail = f"Matches that it took away, or that now end otherwise: {len(gone)} ({ids})."
        yield Finding("restored", f"position {restores[-1].position}", detail, "note")


def erase_from_lost(folder: Path, record: Record) -> None:
    """The server no longer has these exports, so an erasure is made in them here."""
    for path in folder.glob("lost/*-matches.jsonl"):
        with replacing(path) as write:
            for _, line in lines_of(path):
                export = parse(line)
                named = {
                    player_id
                    for entry in export["entries"]
                    for player_id, _ in erasure.people_in(entry["command"])
                }
                for old_id in filter(record.was_erased, named):
                    stand_in = erasure.erased_id(new_id())
                    entries = [
                        erasure.erase(it, old_id, stand_in) or it for it in export["entries"]
                    ]
                    export |= {"format": ERASED_EXPORT_FORMAT, "entries": entries}
                write(as_line(export))
