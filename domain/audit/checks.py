"""The checks. Each stands alone, so that a report shows all that is wrong."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from domain.audit.author_proof import AuthorProof
from domain.audit.deal_proof import DealProof
from domain.audit.documents import field, quote, same
from domain.audit.files import ExportAsRead, is_signed
from domain.audit.formats import (
    ERASED_EXPORT_FORMAT,
    Check,
    Receipt,
    Verdict,
    verdict_of,
    without,
)
from domain.audit.lobby_proof import LobbyProof
from domain.audit.referee import Referee
from domain.fairness.chain import chain_hash, commitment
from domain.match.signing import SignatureCheck
from domain.registry import GameRegistry
from domain.transcript.plain import plain

_INTERVENTIONS = {
    "voided": "The operator voided the match at version {version}: that was no player's act.",
    "removed": "The operator removed a player at version {version}: that was not the player's act.",
    "withdrawn": "The server resigned for a player at version {version}, and says it withdrew.",
    "cancelled": "The server called the invitation off at version {version}.",
    "restored": "The server ended the match at version {version}, after a backup was restored.",
    "game_error": "The server ended the match at version {version}, and says that the game failed.",
}


class Audit:
    """Takes an export's entries one at a time, so that a server can pause between them."""

    def __init__(
        self, export: ExportAsRead, registry: GameRegistry, signature_holds: SignatureCheck
    ) -> None:
        self._export = export
        self._signature_holds = signature_holds
        self._seed = bytes.fromhex(export.seed)
        self._referee = Referee(self._seed, registry)
        self._lobby = LobbyProof(self._seed, may_be_erased=export.format == ERASED_EXPORT_FORMAT)
        self._deal = DealProof()
        self._authors = AuthorProof(export.signatures, signature_holds)
        self._interventions: list[str] = []
        self._opening: Any = None
        self._hashes: list[Any] = []
        self._ended = False
        self._broken_link: Check | None = None
        self._broken_rule: Check | None = None

    def read(self, entry: Any) -> None:
        version = len(self._hashes) + 1
        if version == 1:
            self._opening = field(entry, "command")
        erased = self._lobby.read(entry, version)
        if not self._broken_link and (fault := self._link_fault(entry, version, erased)):
            self._broken_link = _check("chain", False, fault, version)
        if not self._broken_rule:
            before = self._referee.step
            if fault := self._objection(entry, version, erased):
                self._broken_rule = _check("rules", False, fault, version)
            if before and self._referee.act:
                self._authors.read(before.match, self._referee.act, self._hashes)
        if not self._broken_rule and self._referee.step:
            self._deal.read(self._referee.step)
        self._hashes.append(field(entry, "hash"))
        self._ended |= field(entry, "events", -1, "type") == "match_ended"

    def break_chain(self, fault: Check) -> None:
        """For a fault that is not in the log, such as in a stored match's head."""
        self._broken_link = self._broken_link or fault

    def verdict(
        self,
        receipts: Sequence[Receipt] = (),
        public_key: str | None = None,
        player_keys: Sequence[str] = (),
        in_play: bool = False,
    ) -> Verdict:
        """With `in_play`, a log is not at fault for having no ending yet."""
        which = "No entry but those erased" if self._lobby.erased else "No entry"
        legal = "Each move was legal, and each card and die came from the seed."
        found = self._lobby.finding()
        erasure = [_check("erasure", *found)] if found else []
        of_the_log = (
            self._commitment(),
            self._broken_link or self._held("chain", f"{which} was changed, dropped or moved."),
            self._broken_rule or self._held("rules", " ".join([legal, *self._interventions])),
        )
        faults = [check.version for check in (*of_the_log, *erasure) if check.version is not None]
        unproven = () if all(check.ok for check in erasure) else self._lobby.erased
        last = self._referee.step.match if self._referee.step else None
        return verdict_of(
            *of_the_log,
            self._complete(in_play),
            self._signature(),
            self._public_key(public_key),
            self._receipts(receipts),
            _check("deal", *self._deal.finding(min(faults, default=None), unproven)),
            _check("authors", *self._authors.finding(last, player_keys, not faults)),
            *erasure,
        )

    def _objection(self, entry: Any, version: int, erased: bool) -> str | None:
        if fault := self._referee.objection(entry, erased=erased):
            return fault
        if entry["by"] == "server" and entry["command"]["type"] in ("abandon", "resign"):
            said = _INTERVENTIONS.get(entry["command"].get("cause"))
            self._interventions += [said.format(version=version)] if said else []
        # An erasure or a broken link answers for a wrong digest itself.
        if version == self._lobby.closed_at and not self._lobby.erased and not self._broken_link:
            return self._lobby.wrong_digest
        return None

    def _link_fault(self, entry: Any, version: int, erased: bool) -> str | None:
        if not isinstance(entry, dict):
            return f"In place of an entry there is {quote(entry)}."
        if not same(entry.get("version"), version):
            return f"Version {quote(entry.get('version'))} stands where {version} should be."
        if erased:
            return None
        previous = self._hashes[-1] if self._hashes else ""
        computed = chain_hash(self._seed, previous, without(entry, "hash"))
        if entry.get("hash") != computed:
            return f"Recorded hash {quote(entry.get('hash'))}, but the entry gives {computed}."
        return None

    def _held(self, name: str, detail: str) -> Check:
        if not self._hashes:
            return _check(name, False, "The log has no entries.", 1)
        return _check(name, True, detail)

    def _commitment(self) -> Check:
        promised, given = field(self._opening, "commitment"), commitment(self._seed)
        if promised != given:
            detail = f"The first entry promised {quote(promised)}, but the seed gives {given}."
            return _check("commitment", False, detail, 1)
        return _check("commitment", True, "The seed is the one promised before the deal.")

    def _complete(self, in_play: bool) -> Check:
        last = len(self._hashes)
        if self._ended:
            return _check("complete", True, "The log goes on to the end of the match.")
        if in_play:
            return _check("complete", None, "The match is still in play, so it has no ending yet.")
        detail = f"The log stops at version {last}, before the match ends."
        return _check("complete", False, detail, last or None)

    def _signature(self) -> Check:
        export, receipt = self._export, self._export.receipt
        if not is_signed(receipt, self._signature_holds):
            return _check("signature", False, "The signature of the export's receipt is wrong.")
        signed = f"Signed by {receipt['public_key']}"
        claims = (
            ("export", "match_id", export.match_id, field(self._opening, "match_id")),
            ("export", "game", export.game, field(self._opening, "game")),
            *(("receipt", name, receipt.get(name), fact) for name, fact in self._facts().items()),
        )
        for whose, name, claimed, fact in claims:
            if not same(claimed, fact):
                fault = f"the {whose}'s {name} is {quote(claimed)}, and the log's is {quote(fact)}"
                return _check("signature", False, f"{signed}, but {fault}.")
        return _check("signature", True, f"{signed}, up to the last entry.")

    def _facts(self) -> dict[str, Any]:
        """What a receipt for the last entry says."""
        return {
            "match_id": field(self._opening, "match_id"),
            "version": len(self._hashes),
            "hash": field(self._hashes, -1),
            "commitment": field(self._opening, "commitment"),
        }

    def _public_key(self, expected: str | None) -> Check:
        signer = self._export.receipt.get("public_key")
        if expected is None:
            detail = "No key was given, so nothing shows that the signer is the server."
            return _check("public_key", None, detail)
        if signer != expected:
            return _check("public_key", False, f"The signer is {quote(signer)}, not {expected}.")
        if not is_signed(self._export.receipt, self._signature_holds):
            return _check("public_key", False, "The export names that key, which did not sign it.")
        return _check("public_key", True, "The signer is the key that was given.")

    def _receipts(self, receipts: Sequence[Receipt]) -> Check:
        if not receipts:
            detail = (
                "No kept receipt was given, so nothing shows that this is the history that the "
                "players saw, and not another legal one."
            )
            return _check("receipts", None, detail)
        kept = sorted(receipts, key=lambda receipt: receipt.version)
        runs = groupby(kept, lambda receipt: receipt.public_key)
        signers = "; ".join(
            f"version {', '.join(str(each.version) for each in run)} by {key}" for key, run in runs
        )
        signers = f"Receipts signed: {signers}."
        own_key = self._export.receipt.get("public_key")
        if any(each.public_key != own_key for each in kept):
            signers += " A key other than the export's counts only if the server lists it."
        for receipt in kept:
            if contradiction := self._contradiction(receipt):
                version, fault = contradiction
                if receipt.public_key != own_key:
                    fault = f"Only if {receipt.public_key} is a key of the server: {fault}"
                return _check("receipts", False, f"{fault} {signers}", version)
        ok, agreed = self._vouched_for(kept)
        return _check("receipts", ok, f"{agreed} {signers}")

    def _vouched_for(self, kept: Sequence[Receipt]) -> tuple[bool | None, str]:
        """An erased entry could hold any hash, so the receipt for one proves nothing alone."""
        erased, closed_at = self._lobby.erased, self._lobby.closed_at
        last = max((each.version for each in kept if each.version not in erased), default=0)
        if not last:
            return None, "The receipts agree, but are for erased entries: a later one is needed."
        agreed = f"Up to version {last}, this is the history that was signed before"
        if not erased or last < erased[0]:
            return True, f"{agreed}."
        if closed_at is None or last < closed_at:
            return True, f"{agreed}, but the lobby was open, so not across the erased entries."
        return True, f"{agreed}, as far as `erasure` goes."

    def _contradiction(self, receipt: Receipt) -> tuple[int | None, str] | None:
        facts, version = self._facts(), receipt.version
        if receipt.match_id != facts["match_id"]:
            return None, f"A receipt is for another match, {quote(receipt.match_id)}."
        if not 1 <= version <= facts["version"]:
            return version, f"Version {version} was signed, but the log ends at {facts['version']}."
        if receipt.hash != (recorded := self._hashes[version - 1]):
            return version, (
                f"The history was rewritten at or before version {version}: its hash was signed as "
                f"{quote(receipt.hash)}, and is now {quote(recorded)}."
            )
        if receipt.commitment != facts["commitment"]:
            return 1, f"Another commitment was signed, {quote(receipt.commitment)}."
        return None


def audit_of(
    export: ExportAsRead, registry: GameRegistry, signature_holds: SignatureCheck
) -> Audit:
    """An audit that has read the whole export, ready for its `verdict`."""
    audit = Audit(export, registry, signature_holds)
    for entry in export.entries:
        audit.read(entry)
    return audit


def _check(name: str, ok: bool | None, detail: str, version: int | None = None) -> Check:
    return Check(name, ok, version, plain(detail))
