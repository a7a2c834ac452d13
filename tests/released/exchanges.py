"""A request and its answer as plain data, and what it takes for an answer to stay the same."""

import json
from itertools import islice
from pathlib import Path

from tests.support.api import Stream

KEPT = Path(__file__).with_name("kept")
# Wording, opaque cursors, and the time at which a receipt was asked for.
MAY_CHANGE = {"detail", "help", "next", "signed_at", "signature"}
# These are hashed, so they may not even gain a field.
EXACT = {"entry", "entries"}


def ask(http, method, url, headers, body=None, messages=None):
    """Of a stream, the body is its first `messages` updates, or all of them."""
    # Latin-1 gives each character one byte, so a header can hold any bytes.
    raw = {name: value.encode("latin-1") for name, value in headers.items()}
    with http.stream(method, url, headers=raw, json=body) as response:
        kind = response.headers.get("content-type", "").partition(";")[0]
        if kind == "text/event-stream":
            content = list(islice(Stream(response), messages))
        elif kind == "text/plain":
            # A transcript's sentences may be reworded, but it tells the same versions.
            content = sorted({int(line.partition(".")[0]) for line in response.iter_lines()})
        else:
            content = json.loads(response.read() or "null")
    answer = {"status": response.status_code, "body": content}
    if response.status_code != 204:
        answer["type"] = kind
    if "location" in response.headers:
        answer["location"] = response.headers["location"]
    return answer


def losses(old, new, path="", exact=False):
    """Each place where `new` fails to hold `old`."""
    if type(old) is not type(new):
        yield f"{path}: {old!r} became {new!r}"
    elif isinstance(old, dict):
        yield from (f"{path}.{name} is gone" for name in old if name not in new)
        yield from (f"{path}.{name} is new" for name in new if exact and name not in old)
        for name in old.keys() & new.keys():
            if exact or name not in MAY_CHANGE or type(old[name]) is not type(new[name]):
                yield from losses(old[name], new[name], f"{path}.{name}", exact or name in EXACT)
    elif isinstance(old, list):
        if path.endswith(".checks"):
            # A verdict may gain checks.
            new = [each for each in new if each["name"] in [check["name"] for check in old]]
        if len(old) != len(new):
            yield f"{path}: {len(old)} items became {len(new)}"
        for index, pair in enumerate(zip(old, new, strict=False)):
            yield from losses(*pair, f"{path}[{index}]", exact)
    elif old != new:
        yield f"{path}: {old!r} became {new!r}"
