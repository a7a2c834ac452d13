"""A run of `tapete archive`. Its snapshot replaces the folder's unless it contradicts that."""

import shutil
import time
from collections.abc import Callable, Sequence
from itertools import chain
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec.structs import replace

from app.archive.checks import check_record
from app.archive.checks.feed import check_feed
from app.archive.checks.history import check_history, new_restores
from app.archive.checks.ratings import unlisted
from app.archive.collecting import collect
from app.archive.download import Track, download, download_profiles
from app.archive.exports import Exports
from app.archive.losses import erase_from_lost, set_apart
from app.archive.record import Record
from app.archive.report import HISTORY_HOLDS, Report, bounded, report
from app.archive.server import Server
from app.archive.snapshot import MANIFEST, NAMES, Manifest, Moment, Snapshot, naming
from domain.audit.documents import Unreadable, typed
from domain.record.chain import FeedReceipt
from domain.record.facts import digest_of
from domain.record.findings import Finding
from domain.registry import GameRegistry

# How long a server may take to show what has happened. A void or an erasure has it go through
# matches again, at some thousands a second.
PATIENCE_SECONDS = 5.0
_SECONDS_FOR_A_MATCH = 0.002
_LOCK, _INCOMING = ".lock", ".incoming"


class Keeper:
    """`tell` gets what is said only once, before the folder forgets it."""

    def __init__(
        self,
        server: Server,
        folder: Path,
        registry: GameRegistry,
        track: Track,
        tell: Callable[[Finding], None],
    ) -> None:
        self.fetched = 0
        self._server, self._folder, self._track, self._tell = server, folder, track, tell
        self._held, self._incoming = Snapshot(folder), Snapshot(folder / _INCOMING)
        self._exports = Exports(self._held, registry)

    def run(self, tournament_ids: Sequence[str]) -> Report:
        with naming("GET /v1/feed/receipt"):
            receipt = typed(self._server.get("feed/receipt"), FeedReceipt)
        self._claim_folder()
        try:
            with FileLock(self._folder / _LOCK, timeout=0):
                self._exports.load(self._track, verify=False)
                return self._settle(Moment(receipt.position, receipt.signed_at), tournament_ids)
        except Timeout:
            raise Unreadable("another run of `tapete archive` is using the folder") from None

    def _claim_folder(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        if not (self._folder / MANIFEST).exists():
            if any(not each.name.startswith(".") for each in self._folder.iterdir()):
                raise Unreadable("the folder is not empty, and is no archive")
            self._held.manifest = Manifest()

    def _settle(self, as_of: Moment, tournament_ids: Sequence[str]) -> Report:
        """Reads again while the only trouble may be that the server is a moment behind."""
        had_history = self._held.path("receipts").exists()
        faults: dict[Finding, None] = {}
        pause, waited = 0.25, 0.0
        while True:
            record, findings = self._read(as_of, tournament_ids)
            patience = PATIENCE_SECONDS + len(record.told) * _SECONDS_FOR_A_MATCH
            last = waited >= patience or all(each.kind != "overdue" for each in findings)
            # A server that takes a fault back has still made it.
            standing = [
                each for each in findings if each.kind == "fault" or (last and each.is_fault)
            ]
            faults |= dict.fromkeys(standing)
            sound = HISTORY_HOLDS if had_history else {}
            result = report(record, self._exports, [*faults | dict.fromkeys(findings)], sound)
            kept_as = self._keep_evidence(standing) if standing else None
            self._exports.compact()
            if not any(each.check in ("feed", "history") for each in findings):
                self._take_in()
            elif kept_as:
                self._held.manifest = replace(self._held.manifest, disputed=kept_as)
            shutil.rmtree(self._incoming.folder)
            if last:
                return result
            time.sleep(pause)
            pause, waited = pause * 2, waited + pause

    def _read(self, as_of: Moment, tournament_ids: Sequence[str]) -> tuple[Record, list[Finding]]:
        held, incoming, exports = self._held, self._incoming, self._exports
        shutil.rmtree(incoming.folder, ignore_errors=True)
        incoming.manifest = Manifest(as_of=as_of)
        with naming("an answer of the server"):
            download(self._server, held, incoming, tournament_ids, self._track)
            record = Record(incoming, as_of)
        contradictions = bounded(check_history(held, record))
        restores = new_restores(held, record)
        if restores and not contradictions and not any(check_feed(record)):
            for note in set_apart(held, record, exports, restores):
                self._tell(note)
            exports.compact()
        self.fetched += collect(self._server, record, exports, self._track)
        with naming("an answer of the server"):
            download_profiles(self._server, incoming, unlisted(record, exports))
            findings = bounded(chain(contradictions, check_record(record, exports)))
        erase_from_lost(self._folder, record)
        return record, findings

    def _keep_evidence(self, faults: list[Finding]) -> str:
        """The same faults are kept once, as the server last showed them."""
        lasting = [each for each in faults if each.kind == "fault"] or faults
        name = digest_of(sorted({(each.check, each.subject) for each in lasting}))[:12]
        shutil.copytree(self._incoming.folder, self._folder / "faults" / name, dirs_exist_ok=True)
        return name

    def _take_in(self) -> None:
        manifest = self._incoming.manifest
        self._held.manifest = Manifest()
        # The feed goes last: until it has its `restored` item, the next run excuses the rest.
        for name in sorted(NAMES, key="feed".__eq__):
            self._incoming.path(name).replace(self._held.path(name))
        self._held.manifest = manifest
