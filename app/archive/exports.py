"""The archive's exports. `matches.jsonl` takes only those that verify, so each is verified once.

One that fails goes to `faults`, for good, and one whose game is not installed to `unchecked`.
"""

import os
from codecs import BOM_UTF8
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from app.archive.disk_map import DiskMap
from app.archive.download import Track
from app.archive.snapshot import Manifest, Snapshot, as_line, lines_of, naming, replacing
from app.runtime.signatures import signature_holds
from domain.audit.checks import audit_of
from domain.audit.documents import Unreadable, field, parse
from domain.audit.files import LARGEST_FILE, export_in, judgeable, read_object
from domain.record.facts import MatchFacts, digest_of, facts_of
from domain.record.findings import Finding, Kind
from domain.registry import GameRegistry
from domain.values import Value

# An export may be valid without these being proven.
OPEN_CHECKS = ("deal", "authors")


class Judged(Value, frozen=True):
    match_id: str
    facts: MatchFacts | None = None
    signer: str = ""
    signed_at: str = ""
    findings: tuple[Finding, ...] = ()
    # Those of `OPEN_CHECKS` that are not proven. `None` if it was verified by an earlier run.
    unproven: tuple[str, ...] | None = None
    # Where it is in `matches.jsonl`, if it is.
    offset: int | None = None


class Exports:
    def __init__(self, held: Snapshot, registry: GameRegistry) -> None:
        self.judged = DiskMap(Judged)
        self._held, self._folder, self._path = held, held.folder, held.folder / "matches.jsonl"
        self._registry = registry
        # Where the last whole line ends.
        self._end = 0
        # Whether the file has a line that no longer belongs there.
        self._stale = False

    def load(self, track: Track, *, verify: bool) -> None:
        """Without `verify`, it trusts what an earlier run put in `matches.jsonl` and reported."""
        as_of = self._held.manifest.as_of
        count = sum(1 for _ in lines_of(self._path))
        lines = track(lines_of(self._path), count, "Verifying" if verify else "Reading the archive")
        for number, (offset, line) in enumerate(lines, 1):
            try:
                with naming(f"{self._path.name}, line {number}"):
                    judged = self.judge(line) if verify else _trusted(line)
                    # A run that was cut short did not get to say what is not proven of it.
                    ended = judged.facts and judged.facts.summary.ended_at
                    if not verify and ended and not (as_of and ended <= as_of.at):
                        judged = replace(judged, unproven=self.judge(line).unproven)
            except Unreadable:
                if number < count or line.endswith(b"\n"):
                    raise
                break  # A run was cut short in the middle of it.
            if earlier := self.judged.get(judged.match_id):
                self._stale = True
                twice = _finding(judged.match_id, "The archive has two exports of it.")
                judged = replace(judged, findings=(*earlier.findings, twice) if verify else ())
            self.judged[judged.match_id] = replace(judged, offset=offset)
            self._end = offset + len(line.rstrip(b"\r\n"))

    def load_set_aside(self, match_id: str) -> None:
        """For a match that `matches.jsonl` lacks."""
        files = [*self._folder.glob(f"faults/{match_id}-*.json"), self._unchecked(match_id)]
        if found := [each for each in files if each.exists()]:
            with max(found, key=lambda each: each.stat().st_mtime).open("rb") as file:
                self.judged[match_id] = self.judge_as(match_id, file.read(LARGEST_FILE + 1))

    def document(self, offset: int) -> bytes:
        with self._path.open("rb") as file:
            file.seek(offset)
            return file.readline(LARGEST_FILE)

    def judge(self, data: bytes) -> Judged:
        document = read_object(data, "an export")
        export, judged = export_in(document), _described(document)
        try:
            verdict = audit_of(
                judgeable(export, self._registry), self._registry, signature_holds
            ).verdict()
        except Unreadable as error:
            unchecked = _finding(export.match_id, f"It cannot be verified: {error}.", "unchecked")
            return replace(judged, findings=(unchecked,))
        failed = [each for each in verdict.checks if each.ok is False]
        at = [f" at version {each.version}" * bool(each.version) for each in failed]
        findings = [
            _finding(export.match_id, f"Its export fails `{each.name}`{where}. {each.detail}")
            for each, where in zip(failed, at, strict=True)
        ]
        unproven = [
            each.name for each in verdict.checks if each.name in OPEN_CHECKS and not each.ok
        ]
        return replace(judged, findings=tuple(findings), unproven=tuple(unproven))

    def judge_as(self, match_id: str, data: bytes) -> Judged:
        """What the server gave for that match, whatever it is."""
        try:
            if (judged := self.judge(data)).match_id == match_id:
                return judged
            fault = "The server gave another match's export for it."
        except Unreadable as error:
            fault = f"Its export cannot be read: {error}."
        return Judged(match_id, findings=(_finding(match_id, fault),))

    def add(self, judged: Judged, data: bytes) -> None:
        """One that verifies. It takes the place of any that the match had."""
        earlier = self.judged.get(judged.match_id)
        if earlier and earlier.offset is not None:
            self._outdate()
        with self._path.open("ab") as file:
            file.truncate(self._end)
            offset = self._end + file.write(b"\n" * bool(self._end))
            self._end = offset + file.write(as_line(parse(data))) - 1
        self.judged[judged.match_id] = replace(judged, offset=offset)
        self._unchecked(judged.match_id).unlink(missing_ok=True)

    def set_aside(self, judged: Judged, data: bytes) -> None:
        """One that does not verify, or is not the one that the archive has."""
        path = self._unchecked(judged.match_id)
        if [each.kind for each in judged.findings] != ["unchecked"]:
            what = digest_of([judged.facts and judged.facts.summary.hash, judged.findings])
            path = self._folder / "faults" / f"{judged.match_id}-{what[:12]}.json"
        with replacing(path) as write:
            write(data)
        earlier = self.judged.get(judged.match_id)
        if not earlier or earlier.offset is None:
            self.judged[judged.match_id] = judged

    def remove(self, match_id: str) -> None:
        self._outdate()
        del self.judged[match_id]

    def compact(self) -> None:
        """Leaves out the lines that were replaced or removed, and has the file reach the disk."""
        if not self._stale:
            with self._path.open("ab") as file:
                os.fsync(file.fileno())
            return
        with replacing(self._path) as write:
            self._end = -1
            for match_id, judged in self.judged.items():
                if judged.offset is not None:
                    line = self.document(judged.offset).rstrip(b"\r\n") + b"\n"
                    self.judged[match_id] = replace(judged, offset=self._end + 1)
                    self._end += len(line)
                    write(line)
        self._end, self._stale = max(self._end, 0), False

    def _outdate(self) -> None:
        """The other files no longer fit the exports, until the run is over."""
        if not self._stale:
            self._stale, self._held.manifest = True, Manifest()

    def _unchecked(self, match_id: str) -> Path:
        return self._folder / "unchecked" / f"{match_id}.json"


def _trusted(line: bytes) -> Judged:
    try:
        return _described(msgspec.json.decode(line.removeprefix(BOM_UTF8)))
    except (msgspec.DecodeError, RecursionError):
        raise Unreadable("not valid JSON") from None


def _described(export: Any) -> Judged:
    facts = None
    with suppress(ValueError):
        facts = facts_of(field(export, "entries"))
    signer, signed_at = (str(field(export, "receipt", it)) for it in ("public_key", "signed_at"))
    return Judged(str(field(export, "match_id")), facts, signer, signed_at)


def _finding(match_id: str, detail: str, kind: Kind = "fault") -> Finding:
    return Finding("matches", f"match {match_id[:64]}", detail, kind)
