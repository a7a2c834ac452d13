"""The `authors` check: whether each command in a person's name has its seat's signature."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import msgspec

from domain.audit.documents import quote
from domain.match.entries import Act
from domain.match.signing import CommandSignature, SignatureCheck, is_signable, require_author
from domain.match.state import Match
from domain.refusals import Refusal
from domain.rules import Move


class AuthorProof:
    def __init__(self, signatures: Sequence[Any], signature_holds: SignatureCheck) -> None:
        self._signature_holds = signature_holds
        self._unread: dict[int, CommandSignature] = {}
        self._fault: tuple[str, int | None] | None = None
        self._signed = 0
        # By seat, its commands that have no signature.
        self._unsigned: dict[int | None, list[str]] = defaultdict(list)
        for given in signatures:
            try:
                each = msgspec.convert(given, CommandSignature)
            except msgspec.ValidationError:
                self._fail(f"In place of a signature there is {quote(given)}.", None)
                continue
            if self._unread.setdefault(each.version, each) is not each:
                self._fail("The entry has two signatures.", each.version)

    def read(self, before: Match, act: Act, hashes: Sequence[Any]) -> None:
        """`hashes` are as recorded. After an erased entry, the rules would give others."""
        version = before.version + 1
        signed = self._unread.pop(version, None)
        try:
            require_author(
                before, act, signed, lambda seen: str(hashes[seen - 1]), self._signature_holds
            )
        except Refusal as refusal:
            self._fail(refusal.detail, version)
        if signed:
            self._signed += 1
        elif is_signable(act):
            kind = (
                "" if isinstance(act.command, Move) else f" ({act.command.__struct_config__.tag})"
            )
            self._unsigned[act.seat].append(f"{version}{kind}")

    def finding(
        self, last: Match | None, player_keys: Sequence[str], sound: bool
    ) -> tuple[bool | None, str, int | None]:
        """`ok`, the detail and the version at fault. `sound` is of the log itself."""
        if self._fault:
            return False, *self._fault
        if not sound or last is None:
            return None, "The log is at fault, so it does not show what was signed.", None
        if self._unread:
            return False, "There is a signature for no command.", min(self._unread)
        whose = ""
        for key in dict.fromkeys(player_keys):
            seats = [str(seat.seat) for seat in last.seats if (seat.key or "").lower() == key]
            if not seats:
                return False, f"No seat has the key {key}.", None
            whose += f" The key {key} is that of seat {' and '.join(seats)}."
        if self._unsigned:
            listed = "; ".join(
                f"seat {seat}, at version {', '.join(self._unsigned[seat])}"
                for seat in sorted(self._unsigned, key=lambda seat: seat or 0)
            )
            return None, f"Not signed, so the server could have made them: {listed}.{whose}", None
        if not self._signed:
            return True, f"No person moved, started the match or resigned.{whose}", None
        signed = "Each move, start and resignation by a person is signed by its seat's key."
        return True, f"{signed}{whose}", None

    def _fail(self, detail: str, version: int | None) -> None:
        """The earliest is the one that is told."""
        if not self._fault or (version or 0) < (self._fault[1] or 0):
            self._fault = detail, version
