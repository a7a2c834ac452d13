"""A snapshot, indexed for the checks."""

from collections.abc import Iterator

from msgspec.structs import replace

from app.archive.disk_map import DiskMap
from app.archive.shapes import Item
from app.archive.snapshot import Moment, Snapshot
from domain.audit.documents import Unreadable
from domain.audit.formats import SigningKey
from domain.instants import Instant
from domain.match.erasure import is_erased
from domain.match.views import Summary
from domain.record.chain import player_hash
from domain.values import Value

_MOST_RESTORES = 10_000
_PARTS = {"match_started": "start", "match_ended": "end", "match_voided": "void"}


class Told(Value, frozen=True):
    """The feed's items about one match."""

    start: Item | None = None
    end: Item | None = None
    void: Item | None = None
    # One that tells of the same a second time.
    repeat: Item | None = None


class Record:
    def __init__(self, snapshot: Snapshot, as_of: Moment) -> None:
        self.snapshot, self.as_of = snapshot, as_of
        self.keys, self.summaries = DiskMap(SigningKey), DiskMap(Summary)
        self.keys.update((each.public_key, each) for each in snapshot.read("keys", SigningKey))
        self.summaries.update((each.id, each) for each in snapshot.read("summaries", Summary))
        # By position.
        self.items = DiskMap(Item)
        self.told = DiskMap(Told)
        # Each `restored` item, with the time of the public item before it.
        self.restores: list[tuple[Item, Instant]] = []
        self._erased = DiskMap(bool)
        before = ""
        for item in snapshot.read("feed", Item):
            self._index(item, before)
            before = item.at

    def ended(self) -> Iterator[tuple[str, int, str | None]]:
        """Each match whose export belongs in the archive, with its last version and hash."""
        for match_id, told in self.told.items():
            if told.end:
                yield match_id, told.end.version or 0, told.end.entry_hash
        for match_id, shown in self.summaries.items():
            if shown.result and not shown.public and match_id not in self.told:
                yield match_id, shown.version, shown.hash

    def was_erased(self, player_id: str) -> bool:
        return player_hash(player_id) in self._erased

    def may_become(self, old_id: object, new_id: object) -> bool:
        """An erasure gives a player a new id, and a restore can undo that."""
        if is_erased(old_id):
            return old_id == new_id or bool(self.restores)
        return old_id == new_id or (is_erased(new_id) and self.was_erased(str(old_id)))

    def restore_that_took(self, position: int) -> Item | None:
        gaps = (item for item, _ in self.restores if item.back_to is not None)
        return next((each for each in gaps if (each.back_to or 0) < position < each.position), None)

    def doubt_about(self, public_key: str, signed_at: Instant) -> str | None:
        """Why what this key signed at that time is not the server's word, if it is not."""
        if not (key := self.keys.get(public_key)):
            return f"The server does not list the key {public_key[:64]}."
        if key.retired_at and signed_at > key.retired_at:
            return f"It is signed for {signed_at[:30]}, by a key retired at {key.retired_at[:30]}."
        return None

    def _index(self, item: Item, before: Instant) -> None:
        self.items[str(item.position)] = item
        if item.match_id and (part := _PARTS.get(item.type)):
            told = self.told.get(item.match_id, Told())
            self.told[item.match_id] = replace(
                told, **{"repeat" if getattr(told, part) else part: item}
            )
        elif item.type == "player_erased" and item.player_hash:
            self._erased[item.player_hash] = True
        elif item.type == "restored":
            self.restores.append((item, before))
            if len(self.restores) > _MOST_RESTORES:
                raise Unreadable(f"the feed tells of over {_MOST_RESTORES:,} restores")
