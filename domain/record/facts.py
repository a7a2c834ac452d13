"""What the record needs to know of a match. It is read from the log, and takes no game."""

import hashlib
from collections.abc import Sequence
from typing import Any

from domain.fairness.canonical import canonical
from domain.match import erasure, views
from domain.match.events import MATCH_EVENTS, SeatsAwaited
from domain.match.without_game import fold_without_game
from domain.values import Value

# An entry with none of these changes nothing that is kept here.
TELLING = tuple(each.__struct_config__.tag for each in MATCH_EVENTS if each is not SeatsAwaited)


class MatchFacts(Value, frozen=True):
    """Of a match that is over."""

    summary: views.Summary
    options_digest: str
    invite: tuple[str, ...]
    declined_by: str | None
    # Every player that the log names, in its order.
    people: tuple[str, ...]
    # The version and the hash of the entry that started it.
    start: tuple[int, str] | None

    @property
    def restored(self) -> bool:
        """Whether it was abandoned because a backup was restored."""
        result = self.summary.result
        return bool(result and self.summary.status == "abandoned" and result.reason == "restored")


def facts_of(entries: Sequence[Any]) -> MatchFacts | None:
    """`None` unless the log ends its match. One that is out of shape raises `ValueError`."""
    try:
        telling = [it for it in entries if any(each["type"] in TELLING for each in it["events"])]
        match = fold_without_game(telling)
        starts = [(it["version"], it["hash"]) for it in telling if it["command"]["type"] == "start"]
        facts = MatchFacts(
            views.summary(match),
            digest_of(match.settings.options),
            match.invite,
            match.declined_by,
            tuple(person[0] for it in telling for person in erasure.people_in(it["command"])),
            starts[0] if starts else None,
        )
    except (LookupError, TypeError, AttributeError, OverflowError) as error:
        raise ValueError("the log is out of shape") from error
    return facts if match.over else None


def digest_of(document: object) -> str:
    return hashlib.sha256(canonical(document)).hexdigest()
