"""Schemathesis's hooks. It cannot guess a match or a token, so they aim its requests at real ones.

What was reached is written to the file `FUZZ_TALLY`, a line of JSON for each answer.
"""

import json
import os
import random
from collections import defaultdict
from itertools import cycle
from pathlib import Path
from threading import Timer

import schemathesis

from tests.openapi.scenes import KINDS, Stage
from tests.support.api import Api

api = Api(os.environ["FUZZ_URL"])
stage, stranger = Stage(api), api.player("Stranger")
tally = Path(os.environ["FUZZ_TALLY"])
# Each operation goes round every kind of match. `None` leaves a request as it was generated.
rounds = defaultdict(lambda: cycle([*KINDS, None]))
aimed_at = {}


def name_of(case):
    return case.operation.definition.raw["operationId"]


@schemathesis.hook
def before_call(context, case, kwargs):
    shorten_wait(case.query)
    kind = aimed_at[case.id] = next(rounds[name_of(case)])
    is_stream = name_of(case) == "stream_match"
    # One for each request, so that the deals, which nobody can seed, do not shift later choices.
    chance = random.Random(f"{os.environ['FUZZ_SEED']} {len(aimed_at)}")
    if kind is None:
        if is_stream:
            # It may have seen this id in a list, and nothing would end that match.
            case.path_parameters["id"] = f"x{case.path_parameters['id']}"
        return
    scene = stage.new_scene(*kind) if is_stream else stage.scene(*kind)
    caller = chance.choice([scene.host] * 5 + [scene.guest] * 3 + [stranger, api])
    case.headers.pop("Authorization", None)
    case.headers.update(caller.headers)
    for name, real in {"id": scene.match, "code": scene.code, "game": kind[0]}.items():
        if name in case.path_parameters:
            case.path_parameters[name] = real
    if chance.random() < 0.6:
        make_plausible(case, caller, caller.view(scene.match), chance)
    if is_stream:
        # Schemathesis reads an answer to its end, and a stream ends with its match.
        Timer(0.05, scene.end).start()


def shorten_wait(query):
    try:
        if 0 < float(query["wait"]) <= 60:
            query["wait"] = 0.01
    except (KeyError, TypeError, ValueError, OverflowError):
        pass


def make_plausible(case, caller, view, chance):
    """Puts values that the match accepts where a random one would stop at the first check."""
    version = chance.randint(1, view["version"])
    real = {
        "game": view["game"],
        "seat": view["you"],
        "version": version,
        "after": version,
        "Last-Event-ID": str(version),
        "expected_version": view["version"],
    }
    if "cursor" in case.query:
        real["cursor"] = api.get("/v1/matches", limit=1).json()["next"]
    if "ticket" in case.query and caller.token:
        real["ticket"] = caller.ticket(view["id"])
    if "If-None-Match" in case.headers:
        real["If-None-Match"] = caller.get(f"/v1/matches/{view['id']}").headers["ETag"]
    if view["legal_moves"] and chance.random() < 0.5:
        real["command"] = chance.choice(view["legal_moves"])
    for part in (case.query, case.headers, case.body if isinstance(case.body, dict) else {}):
        part.update({name: real[name] for name in real if name in part and real[name] is not None})


@schemathesis.hook
def after_call(context, case, response):
    with tally.open("a") as file:
        print(json.dumps([name_of(case), aimed_at[case.id], response.status_code]), file=file)


@schemathesis.check
def code_conformance(context, response, case):
    """An error's `code` is one that the document lists for that route and status."""
    described = case.operation.definition.raw["responses"].get(str(response.status_code), {})
    if "x-codes" in described and case.method.upper() == case.operation.method.upper():
        assert response.json()["code"] in described["x-codes"], response.text
