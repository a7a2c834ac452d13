"""Taking a person out of a log, and what keeps the rest of it provable.

This works on an entry's JSON, as stored or exported. `docs/referees/fairness.md` has the scheme.
"""

import hashlib
import hmac
from collections.abc import Callable
from typing import Any

from domain.fairness.canonical import canonical

ERASED_NAME = "Erased"
ERASED_PREFIX = "00000000-"
# The only commands whose entries hold a name or an id.
ERASABLE = ("create", "join")

Json = dict[str, Any]
# An id and a name. One who is only invited has no name there.
Person = tuple[Any, Any]


def erased_id(random_id: str) -> str:
    """The id that stands for an erased player, from a new random one."""
    return ERASED_PREFIX + random_id[len(ERASED_PREFIX) :]


def is_erased(player_id: object) -> bool:
    return isinstance(player_id, str) and player_id.startswith(ERASED_PREFIX)


def erase(entry: Json, old_id: str, new_id: str) -> Json | None:
    """The entry without that player, and marked so. `None` if it does not mention the player."""
    if old_id not in (player_id for player_id, _ in people_in(entry["command"])):
        return None

    def forget(player_id: Any, name: Any) -> Person:
        return (new_id, ERASED_NAME) if player_id == old_id else (player_id, name)

    return with_people(entry, forget) | {"erased": True}


def people_in(command: Json) -> list[Person]:
    """Who gave a `create` or a `join`, and then those invited."""
    if command["type"] not in ERASABLE:
        return []
    player = command[_sender(command)]
    return [(player["id"], player["name"]), *((each, None) for each in command.get("invite") or ())]


def with_people(entry: Json, change: Callable[[Any, Any], Person]) -> Json:
    """A copy of the entry, with each id and name put through `change`."""
    command = dict(entry["command"])
    if command["type"] not in ERASABLE:
        return dict(entry)
    (own_id, own_name), *invited = people_in(command)
    new_id, new_name = change(own_id, own_name)
    command[_sender(command)] = command[_sender(command)] | {"id": new_id, "name": new_name}
    if names := command.get("local_players"):
        command["local_players"] = [change(own_id, name)[1] for name in names]
    if invited:
        command["invite"] = [change(*person)[0] for person in invited]

    def changed(event: Json) -> Json:
        if not seats_a_person(event):
            return event
        player_id, name = change(event["player_id"], event["name"])
        return event | {"player_id": player_id, "name": name}

    return entry | {"command": command, "events": [*map(changed, entry["events"])]}


def seats_a_person(event: Json) -> bool:
    return event["type"] == "seat_taken" and event["bot"] is None


def digest_with(previous: str, entry: Json) -> str:
    """The lobby's digest after one more entry. Erasing the entry does not change it."""
    anonymous = with_people(entry, lambda player_id, name: (None, None))
    anonymous.pop("erased", None)
    return hashlib.sha256(b"lobby:" + previous.encode() + canonical(anonymous)).hexdigest()


def fingerprint(seed: bytes, person: Person) -> str:
    """An invitation names several people. When one is erased, these still prove the others."""
    return hmac.digest(seed, b"person:" + canonical(person), "sha256").hex()


def _sender(command: Json) -> str:
    return "creator" if command["type"] == "create" else "player"
