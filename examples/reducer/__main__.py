"""Reads a match's log from a server, and folds it.

    python -m examples.reducer http://127.0.0.1:8000 MATCH_ID [--token TOKEN] [--seat N]

prints the view that it folds, and exits with 1 if the server's own is different. Of a game that
`views.py` has no reducer for, it folds all but the table.
"""

import argparse
import json
import sys
from urllib.error import HTTPError
from urllib.parse import quote, urlencode
from urllib.request import Request, urlopen

from .fields import Json
from .views import TABLES, fold, occupant_of

# A code is a lease and not a fact of the match, and moves and words take the rules.
NOT_IN_THE_LOG = ("code", "legal_moves", "words")


def rebuild(url: str, match_id: str, token: str | None, seat: int | None) -> tuple[Json, Json]:
    """The view folded from the log, and the server's own at the same version."""

    def get(path: str, **query: int | None) -> Json:
        given = urlencode({name: value for name, value in query.items() if value is not None})
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        request = Request(f"{url.rstrip('/')}/v1/{path}?{given}", headers=headers)
        with urlopen(request, timeout=30) as response:
            return dict(json.load(response))

    match = f"matches/{quote(match_id, safe='')}"
    served = get(match, seat=seat)
    entries: list[Json] = []
    while len(entries) < served["version"]:
        entries += get(f"{match}/log", seat=seat, after=len(entries))["entries"]
    del entries[served["version"] :]
    catalog = get(f"games/{served['game']}")["catalog"]
    *_, folded = fold(entries, occupant_of(entries, served["you"]), catalog)
    if served["game"] not in TABLES:
        del folded["table"], served["table"]
    return folded, {name: value for name, value in served.items() if name not in NOT_IN_THE_LOG}


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuilds a match's view from its log.")
    parser.add_argument("url", help="the server, such as http://127.0.0.1:8000")
    parser.add_argument("match_id")
    parser.add_argument("--token", help="a player's token; without one, the view is a spectator's")
    parser.add_argument("--seat", type=int, help="which seat, for a player who holds several")
    try:
        folded, served = rebuild(**vars(parser.parse_args()))
    except HTTPError as error:
        sys.exit(f"The server answered {error.code}: {error.read().decode(errors='replace')}")
    except (OSError, ValueError) as error:
        sys.exit(f"Could not read the match: {error}")
    print(json.dumps(folded, indent=2))
    if folded != served:
        sys.exit("The server's view is different.")


if __name__ == "__main__":
    main()
