"""Reads a server into a snapshot.

The server goes on meanwhile. So whatever is computed from the feed is read before the feed is, and
all that it was computed from is then in the snapshot.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any, Protocol, TypeVar
from urllib.parse import quote

from app.archive.disk_map import DiskMap
from app.archive.server import CannotFetch, Page, Server
from app.archive.shapes import Identified, Item, ShownTournament, TournamentLine
from app.archive.snapshot import Snapshot
from domain.audit.documents import field, typed
from domain.record.chain import FeedChain, FeedReceipt

T = TypeVar("T")
Write = Callable[[object], object]

# A feed with so many is not worth the reading, and may have no end.
_MOST_BROKEN_LINKS = 1000


class Track(Protocol):
    """Shows how far the work on some things has come."""

    def __call__(self, things: Iterable[T], total: int | None, doing: str, /) -> Iterator[T]: ...


def download(
    server: Server, held: Snapshot, into: Snapshot, tournament_ids: Iterable[str], track: Track
) -> None:
    summaries = DiskMap[dict[str, Any]](dict)
    _tournaments(server, held, into, tournament_ids, summaries, track)
    with into.writing("ratings") as write:
        for game in server.items("games", "id"):
            path = f"games/{quote(str(game.get('id')), safe='')}/leaderboard"
            for line in server.items(path, "player_id"):
                write({"game": game.get("id")} | line)

    receipt = server.get("feed/receipt")
    with into.writing("receipts") as write:
        for each in chain(held.documents("receipts"), [receipt]):
            write(each)
    with into.writing("feed") as write:
        for item in track(_feed(server, typed(receipt, FeedReceipt)), None, "Reading the feed"):
            if summary := item.pop("match", None):
                summaries[typed(summary, Identified).id] = summary
            write(item)
    # The list also has a match whose items were taken out of the feed.
    for summary in track(server.items("matches", "id"), None, "Reading the list of matches"):
        summaries.setdefault(typed(summary, Identified).id, summary)
    with into.writing("summaries") as write:
        for summary in summaries.values():
            write(summary)

    with into.writing("keys") as write:
        # One that a restore has taken off the list still signed what it signed.
        keys = chain(held.documents("keys"), server.items("keys", "public_key"))
        by_key = DiskMap[dict[str, Any]](dict)
        by_key.update((str(each.get("public_key")), each) for each in keys)
        for key in by_key.values():
            write(key)


def download_profiles(server: Server, into: Snapshot, player_ids: Iterable[str]) -> None:
    with into.writing("profiles") as write:
        for player_id in player_ids:
            profile = server.find(f"players/{typed({'id': player_id}, Identified).id}")
            ratings = profile and typed(field(profile, "ratings"), list[dict[str, Any]])
            own = ratings and [each | {"player_id": player_id} for each in ratings]
            write({"player_id": player_id, "ratings": own})


def _feed(server: Server, receipt: FeedReceipt) -> Iterator[dict[str, Any]]:
    """All of it, each time: only so does a change to an old item show."""
    links, broken = FeedChain(), 0
    while (after := links.position) < receipt.position and broken < _MOST_BROKEN_LINKS:
        page = server.get("feed", after=after, limit=200)
        for item in typed(field(page, "items"), list[dict[str, Any]]):
            if typed(item, Item).position > receipt.position:
                return
            broken += links.fault_in(item) is not None
            yield item
        if links.position <= after:
            return


def _tournaments(
    server: Server,
    held: Snapshot,
    into: Snapshot,
    asked_for: Iterable[str],
    summaries: DiskMap[dict[str, Any]],
    track: Track,
) -> None:
    must_exist = DiskMap(bool)
    listed = (typed(each, Identified) for each in server.items("tournaments", "id"))
    must_exist.update((it.id, False) for it in chain(held.read("tournaments", Identified), listed))
    must_exist.update((each, True) for each in asked_for)
    with into.writing("tournaments") as write, into.writing("tournament_events") as write_event:
        for each in track(must_exist, len(must_exist), "Reading tournaments"):
            path = f"tournaments/{each}"
            if server.find(path) is None:
                if must_exist[each]:
                    raise CannotFetch(f"The server has no tournament {each}.")
                continue
            # Its standings are then those of some version from `since` on.
            cursor, since = _log(server.pages(f"{path}/log", "version"), each, 0, write_event)
            write(shown := typed(server.get(path), dict[str, Any]) | {"id": each, "since": since})
            _log(server.pages(f"{path}/log", "version", cursor), each, since, write_event)
            if not typed(shown, ShownTournament).public:
                for summary in server.items(f"{path}/matches", "id"):
                    summaries[typed(summary, Identified).id] = summary


def _log(
    pages: Iterable[Page], tournament_id: str, known: int, write: Write
) -> tuple[str | None, int]:
    """Writes the events after version `known`. Gives the last cursor and version."""
    cursor, last = None, known
    for page in pages:
        cursor = page.cursor
        for entry in page.items:
            line = entry | {"tournament_id": tournament_id}
            if (version := typed(line, TournamentLine).version) > known or not known:
                write(line)
                last = version
    return cursor, last
