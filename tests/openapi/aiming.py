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

from tests.api.routes import ALL, path_for
from tests.api.stage import Stage
from tests.feed.helpers import WEBHOOKS
from tests.openapi.scenes import KINDS, Scenes
from tests.support.api import Api

OPERATIONS = {operation.name: operation for operation in ALL}
RECEIVER = os.environ["FUZZ_RECEIVER"]
# These are aimed at the scenes, but for those that need more than a match. The rest are staged.
ABOUT_MATCHES = ("/v1/matches", "/v1/rooms", "/v1/games", "/v1/players/me/matches")
NEED_MORE = ("accept_invitation", "decline_invitation", "get_rematch", "report_player")


class StageWithReceiver(Stage):
    def _webhook(self):
        return super()._webhook() | {"url": RECEIVER}


api = Api(os.environ["FUZZ_URL"])
api.database_url = os.environ["FUZZ_DATABASE_URL"]
scenes, stage, stranger = Scenes(api), StageWithReceiver(api), api.player("Stranger")
tally = Path(os.environ["FUZZ_TALLY"])
# Each operation goes round every kind of match. `None` leaves a request as it was generated.
rounds = defaultdict(lambda: cycle([*KINDS, None]))
aimed_at, staged, succeeded = {}, {}, set()


def name_of(case):
    return case.operation.definition.raw["operationId"]


def has_its_own_method(case):
    return case.method.upper() == case.operation.method.upper()


@schemathesis.hook
def before_call(context, case, kwargs):
    shorten_wait(case.query)
    kwargs["hooks"] = {"response": hang_up_on_silence}
    operation, aimed_at[case.id] = OPERATIONS[name_of(case)], None
    # One for each request, so that the deals, which have another seed, do not shift later choices.
    chance = random.Random(f"{os.environ['FUZZ_SEED']} {len(aimed_at)}")
    if operation.path.startswith(ABOUT_MATCHES) and operation.name not in NEED_MORE:
        kind = aimed_at[case.id] = next(rounds[operation.name])
        if kind:
            aim_at_scene(case, kind, chance)
    else:
        aim_at_stage(case, operation, chance)
    confine_webhook(case)


def confine_webhook(case):
    """The node calls a webhook's or a subscription's URL, so it is given only our receiver's."""
    if isinstance(case.body, dict):
        case.body = case.body | {
            name: RECEIVER for name in ("url", "endpoint") if name in case.body
        }
    elif (case.method.upper(), case.path) == ("POST", WEBHOOKS):
        send_as(api, case)


def hang_up_on_silence(response, **_):
    """Most streams never end. Schemathesis checks what came before a read timed out."""
    if response.headers.get("Content-Type", "").startswith("text/event-stream"):
        response.raw.connection.sock.settimeout(0.1)


def send_as(caller, case):
    case.headers.pop("Authorization", None)
    case.headers.update(caller.headers)


def aim_at_scene(case, kind, chance):
    is_stream = name_of(case) == "stream_match"
    scene = scenes.new_scene(*kind) if is_stream else scenes.scene(*kind)
    caller = chance.choice([scene.host] * 5 + [scene.guest] * 3 + [stranger, api])
    send_as(caller, case)
    for name, real in {"id": scene.match, "code": scene.code, "game": kind[0]}.items():
        if name in case.path_parameters:
            case.path_parameters[name] = real
    if chance.random() < 0.6:
        make_plausible(case, caller, caller.view(scene.match), chance)
    if is_stream:
        # So that it also carries changes as they happen, and its end.
        Timer(0.05, scene.end).start()


def aim_at_stage(case, operation, chance):
    """Its players are its own, so that a request may ban or erase them."""
    if operation.name not in staged:
        staged[operation.name] = stage.ready(operation)
    ready = staged[operation.name]
    steps = zip(case.path.split("/"), path_for(operation, ready.view).split("/"), strict=True)
    real_path = {step.strip("{}"): real for step, real in steps if step.startswith("{")}
    if operation.name not in succeeded:
        case.query, case.path_parameters = {}, real_path
        case.headers.clear()
        send_as(ready.caller, case)
        if ready.body is not None:
            case.body, case.media_type = ready.body, "application/json"
        return
    send_as(chance.choice([ready.caller] * 7 + [ready.players[-1], stage.operator, api]), case)
    # Spoilt, since it may have seen this id in a list, and it would be that of a scene.
    astray = {name: f"x{value}" for name, value in case.path_parameters.items()}
    case.path_parameters = real_path if chance.random() < 0.8 else astray
    if ready.body and isinstance(case.body, dict):
        shared = [name for name in ready.body if name in case.body]
        case.body = case.body | {name: ready.body[name] for name in shared if chance.random() < 0.6}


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
    if not has_its_own_method(case):
        return  # Every path answers OPTIONS with 204, which says nothing of its operations.
    name, status = name_of(case), response.status_code
    if status < 300:
        succeeded.add(name)
        if case.method.upper() != "GET":
            staged.pop(name, None)  # It may be used up.
        if name == "create_webhook":
            # Or each would go on pushing the whole feed.
            stage.operator.request("DELETE", f"{WEBHOOKS}/{response.json()['id']}")
    with tally.open("a") as file:
        has_message = b"\ndata: " in response.content
        print(json.dumps([name, aimed_at[case.id], status, has_message]), file=file)


@schemathesis.check
def code_conformance(context, response, case):
    """An error's `code` is one that the document lists for that route and status."""
    described = case.operation.definition.raw["responses"].get(str(response.status_code), {})
    if "x-codes" in described and has_its_own_method(case):
        assert response.json()["code"] in described["x-codes"], response.text
