"""What the server shows now still holds all that the archive took from it before."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from app.archive.disk_map import DiskMap
from app.archive.record import Record
from app.archive.shapes import Item, TournamentLine
from app.archive.snapshot import Snapshot
from domain.audit.documents import quote
from domain.match.erasure import is_erased
from domain.record.findings import Finding, Kind


def new_restores(held: Snapshot, served: Record) -> list[Item]:
    known = {item.position for item in held.read("feed", Item) if item.type == "restored"}
    return [item for item, _ in served.restores if item.position not in known]


def check_history(held: Snapshot, served: Record) -> Iterator[Finding]:
    restores = new_restores(held, served)
    yield from _feed(held, served, restores)
    # Nothing signs a tournament's log, and nothing tells how far back a restore has put it.
    if not restores:
        yield from _tournaments(held, served)


def _feed(held: Snapshot, served: Record, restores: list[Item]) -> Iterator[Finding]:
    parted = False
    for item in held.read("feed", Item):
        now, was = served.items.get(str(item.position)), _told(item)
        if now == item or (not now and served.restore_that_took(item.position) in restores):
            continue
        if not now:
            detail = f"The server signed {was} there, and now has nothing."
        elif replace(now, hash=item.hash) != item:
            detail = f"The server signed {was} there, and now has {_told(now)}."
        elif not parted:
            detail = "It has another hash than was signed, so something was put in before it."
        else:
            continue  # Every later hash differs too.
        parted = True
        yield Finding("history", f"position {item.position}", detail)


def _told(item: Item) -> str:
    about = f" for match {item.match_id} ({item.entry_hash})" if item.match_id else ""
    return f"`{item.type[:40]}`{about[:130]} at {item.at[:30]}"


def _tournaments(held: Snapshot, served: Record) -> Iterator[Finding]:
    shown = DiskMap(TournamentLine)
    shown.update((_key(it), it) for it in served.snapshot.read("tournament_events", TournamentLine))
    kept = held.read("tournament_events", TournamentLine)
    for tournament_id, lines in groupby(kept, lambda each: each.tournament_id):
        for old in lines:
            if difference := _difference(old, shown.get(_key(old)), served):
                detail = f"Version {old.version} was {quote(old.event)}, and is {difference[0]}."
                yield Finding("history", f"tournament {tournament_id}", detail, difference[1])
                break


def _difference(
    old: TournamentLine, new: TournamentLine | None, served: Record
) -> tuple[str, Kind] | None:
    if new is None:
        return "gone", "fault"
    nobody = {"player_id": None}
    if (old.at, old.event | nobody) != (new.at, new.event | nobody):
        return f"now {quote(new.event)}, at {new.at[:30]}", "fault"
    old_id, new_id = old.event.get("player_id"), new.event.get("player_id")
    if served.may_become(old_id, new_id):
        return None
    # An erasure's item comes only when all is done.
    return f"now {quote(new.event)}", "overdue" if is_erased(new_id) else "fault"


def _key(line: TournamentLine) -> str:
    return f"{line.tournament_id} {line.version}"
