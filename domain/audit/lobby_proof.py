"""The `erasure` check. An erased entry no longer gives its hash, so the lobby's digest vouches."""

from typing import Any

from domain.audit.documents import field, quote
from domain.match import erasure
from domain.match.erasure import ERASABLE, ERASED_NAME, is_erased

# A forged entry can have any shape.
_MALFORMED = (LookupError, TypeError, AttributeError, ValueError)
_CLOSING = ("match_started", "match_ended")
_UNPROVEN = (
    "who sat where is not proven. Nor is anything else in the lobby, such as its times, the "
    "entropy, the clock or the deck, beyond what shaped the deal and the play"
)


class LobbyProof:
    def __init__(self, seed: bytes, *, may_be_erased: bool) -> None:
        # The versions that are rightly marked as erased.
        self.erased: list[int] = []
        self.closed_at: int | None = None
        self.wrong_digest: str | None = None
        self._seed = seed
        self._may_be_erased = may_be_erased
        self._misuse: tuple[int, str] | None = None
        self._digest = ""
        self._digest_due = self._digest_given = False

    def read(self, entry: Any, version: int) -> bool:
        """Whether the entry is erased, and so excused from giving its hash."""
        if version == 1:
            self._digest_due = field(entry, "command", "match_version") != 1
        marked = isinstance(entry, dict) and "erased" in entry
        misuse = self._misuse_of_mark(entry) if marked else None
        if misuse:
            self._misuse = self._misuse or (version, misuse)
        elif marked:
            self.erased.append(version)
        if self.closed_at is None:
            self._follow(entry, version)
        return marked and not misuse

    def finding(self) -> tuple[bool | None, str, int | None] | None:
        """`ok`, the detail and the version at fault. `None` if no entry has the mark."""
        if self._misuse:
            return False, self._misuse[1], self._misuse[0]
        if not self.erased:
            return None
        if self.wrong_digest:
            return False, f"More than a player was changed. {self.wrong_digest}", self.erased[0]
        erased = f"A player was erased at version {', '.join(map(str, self.erased[:10]))}."
        if not self._digest_due and not self._digest_given:
            why = "Match version 1 keeps no digest of its lobby"
        elif self.closed_at is None or self.closed_at in self.erased:
            why = "No entry that is whole has closed the lobby"
        else:
            proof = f"The digest at version {self.closed_at} shows that nothing else was changed."
            return True, f"{erased} {proof}", None
        return None, f"{erased} {why}, so {_UNPROVEN}.", None

    def _follow(self, entry: Any, version: int) -> None:
        try:
            closing = [event for event in entry["events"] if event["type"] in _CLOSING]
            if not closing:
                self._digest = erasure.digest_with(self._digest, entry)
                return
        except _MALFORMED:
            self._digest = ""
            return
        self.closed_at, recorded = version, closing[0].get("lobby_digest")
        self._digest_given = recorded is not None
        if (self._digest_due or self._digest_given) and recorded != self._digest:
            self.wrong_digest = (
                f"Version {version} closed a lobby with the digest {quote(recorded)}, "
                f"but the entries before it give {self._digest}."
            )

    def _misuse_of_mark(self, entry: dict[str, Any]) -> str | None:
        if not self._may_be_erased:
            return "An entry is marked as erased, which the export's format does not allow."
        if entry["erased"] is not True:
            return f"`erased` is {quote(entry['erased'])}, and can only be true."
        if field(entry, "command", "type") not in ERASABLE or self.closed_at is not None:
            return "Only a `create` or a `join` of an open lobby can be erased."
        try:
            return self._fault_in_people(entry)
        except _MALFORMED:
            return "The erased entry is not one that a server could record."

    def _fault_in_people(self, entry: dict[str, Any]) -> str | None:
        """The digest leaves people out, so each must be either erased or proven here."""
        people = erasure.people_in(entry["command"])
        sender_id, sender_name = people[0]
        if not isinstance(entry["hash"], str) or not any(is_erased(each) for each, _ in people):
            return "The entry is marked as erased, but no player in it was."
        if is_erased(sender_id) and sender_name != ERASED_NAME:
            return f"An erased player is named {quote(sender_name)}, not {ERASED_NAME}."

        seated = [(sender_id, name) for name in entry["command"].get("local_players") or ()]
        seated += [
            (each["player_id"], each["name"])
            for each in entry["events"]
            if erasure.seats_a_person(each)
        ]
        if any(person != people[0] for person in seated):
            return "The erased entry seats somebody else than the player who gave its command."
        for place, person in enumerate(people):
            recorded = field(entry, "events", 0, "fingerprints", place)
            if not is_erased(person[0]) and recorded != erasure.fingerprint(self._seed, person):
                return f"Player {quote(person[0])} was not erased, and is not as first recorded."
        return None
