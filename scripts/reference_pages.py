"""docs/clients/events.md and docs/clients/errors.md, made from the code that they describe."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from app.http.openapi.schemas import SCHEMAS, Json, reachable
from app.runtime.settings import Settings
from app.server.root import Node
from domain.masking import Audience, secrets_of
from domain.match.commands import MatchRule
from domain.match.events import MATCH_EVENTS
from domain.refusals import Code, Rule
from domain.registry import GameRegistry

_NOTICE = "<!-- `make openapi` writes this page from the code. -->"
_EVENTS = """\
# Events

Each entry of a match's log holds one or more events. Everyone who reads a match gets every event.
A secret field is `null` for those who may not see it, and is never `null` otherwise.
An optional field is left out where it does not apply, as in a match of an earlier version.

To rebuild a view without knowing the rules, go through the entries in order. Apply each event as
its section says, then copy the entry's `version` and `hash`. That gives all of the view but
`code`, `legal_moves`, `forms`, `words`, and a `voided` that came after the end.
The JavaScript library's [`rebuild`](libraries.md#rebuilding-a-view-from-the-log) does all this.

The view's `you` decides which `hand` is its own. It is the number of the one seat in `seats` that
has your `player_id`, so work it out again whenever `seats` changes. If no seat has it, or several
do, `you` is `null` and so is `hand`. With several, read the log with `seat=N`, and `you` is `N`.

In a game's events, a field that is said to be set is one of the view's `table`, and a seat is one
of `table.seats`. For PLAGA, "catalogue order" is that of `catalog.cards` in `GET /v1/games/plaga`,
which the log does not hold. For CAZADOR it is that of the match's deck, in `match_created`. The
events of a match are frozen, field by field: a game's by `rules_version`, the others by
`match_version`."""
_ERRORS = """\
# Errors

Every error is `application/problem+json` (RFC 9457), and a refused request changes nothing.

| field | meaning |
| --- | --- |
| `status`, `title` | The HTTP status, and its name. |
| `code` | What went wrong. It is stable, so programs go by it. |
| `detail` | What to change, for a person. It follows `lang`, and its wording may change. |
| `rule` | With `illegal_move`, the rule that was broken; otherwise `null`. |
| `field` | With a 400, the path of the value at fault, if there is one; otherwise `null`. |
| `version` | With `version_conflict`, the current version; otherwise `null`. |

New codes and rules may appear: treat one that you do not know by its status. `/docs` lists the
codes of each route, and [clients.md](clients.md#retries) says which requests to repeat."""


def document_text(registry: GameRegistry) -> bytes:
    return Node(Settings(database_url="postgresql://unused"), registry).document()


def events_page(registry: GameRegistry) -> str:
    schemas = json.loads(document_text(registry))["components"]["schemas"]
    groups: dict[str, Any] = {"Every match": MATCH_EVENTS}
    groups |= {game.name: game.event_types for game in registry}
    parts = [_NOTICE, _EVENTS]
    for title, events in groups.items():
        parts.append(f"## {title}")
        parts += [part for event in events for part in _event(event, schemas[event.__name__])]
    parts.append("## Types")
    events = schemas["Event"]["oneOf"]
    for name, schema in reachable(schemas, events).items():
        if {"$ref": SCHEMAS + name} not in events:
            parts += _named_type(name, schema)
    return "\n\n".join(parts) + "\n"


def errors_page(registry: GameRegistry) -> str:
    codes = [(str(code.status), f"`{code}`", code.meaning) for code in Code]
    parts = [_NOTICE, _ERRORS, "## Codes", _table(("status", "`code`", "meaning"), codes)]
    kinds: dict[str, type[Rule]] = {"every match": MatchRule}
    for title, rules in (kinds | {game.name: game.rules for game in registry}).items():
        rows = [(f"`{rule}`", rule.sentence) for rule in rules]
        parts += [f"## Rules of {title}", _table(("`rule`", "`detail`"), rows)]
    return "\n\n".join(parts) + "\n"


def _event(event: type, schema: Json) -> Iterator[str]:
    fields, secrets = dict(schema["properties"]), secrets_of(event)
    yield f"### `{fields.pop('type')['const']}`"
    yield schema["description"]
    rows = [
        (_field(name, schema), _kind(each), _audience(secrets.get(name)))
        for name, each in fields.items()
    ]
    if rows:
        yield _table(("field", "type", "seen by"), rows)


def _field(name: str, schema: Json) -> str:
    return f"`{name}`" if name in schema.get("required", ()) else f"`{name}` (optional)"


def _audience(audience: Audience | None) -> str:
    if audience is None:
        return "everyone"
    seats = " and ".join(f"`{field}`" for field in audience.fields)
    if audience.all_but:
        return f"**every seat but {seats}**"
    return f"**only {seats}**" if seats else "**nobody**, until the export"


def _named_type(name: str, schema: Json) -> list[str]:
    if "enum" in schema:
        return [f"### {name}", f"One of {_kind(schema)}."]
    rows = [(_field(field, schema), _kind(shape)) for field, shape in schema["properties"].items()]
    return [f"### {name}", schema["description"], _table(("field", "type"), rows)]


def _kind(shape: Json) -> str:
    match shape:
        case {"$ref": target}:
            name = target.removeprefix(SCHEMAS)
            return f"[{name}](#{name.lower()})"
        case {"anyOf": members} | {"oneOf": members}:
            return ", or ".join(map(_kind, members))
        case {"enum": values}:
            return ", ".join(f"`{value}`" for value in values)
        case {"const": value}:
            return f"`{value}`"
        case {"items": item}:
            return f"list of {_kind(item)}"
        case {"type": "null"}:
            return "`null`"
    return str(shape.get("format", shape["type"]))


def _table(head: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ("---",) * len(head), *rows])
