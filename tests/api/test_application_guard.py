"""A guard on the application stands before every route, whatever path its answer takes."""

import pytest

from app.runtime.settings import Settings
from app.server import root
from domain.refusals import Code, Refusal
from tests.admin.keys import operator_of
from tests.api.helpers import on_turn, plain_move
from tests.api.nodes import Node
from tests.api.routes import BODIES, filled
from tests.support.api import problem

pytestmark = pytest.mark.slow

CLOSED = "The club is closed."
EVERY_ROUTE = [
    (method, route.path_format, handler.handler_name)
    for route in root.Node(Settings(database_url="postgresql://unused")).application().app.routes
    for method, (handler, _) in route.route_handler_map.items()
]


class Door:
    """Open at first, so that the node has the tokens and the match in memory when it shuts."""

    shut = False

    async def __call__(self, connection, handler):
        if self.shut:
            raise Refusal(Code.NOT_HOST, CLOSED)


@pytest.fixture
def door():
    return Door()


@pytest.fixture
def node(spare_database, door):
    with Node(spare_database, guards=[door]) as guarded:
        yield guarded


def is_stopped(caller, method, path, body):
    with caller.http.stream(method, path, headers=caller.headers, json=body) as answer:
        return answer.status_code == 403 and (method == "HEAD" or CLOSED.encode() in answer.read())


def test_a_guard_that_denies_everything_stops_every_route(node, door):
    ana, beto = node.players(2)
    view = node.started(ana, beto)
    operator = operator_of(node)
    door.shut = True

    let_through = [
        (caller.name, method, path)
        for method, path, name in EVERY_ROUTE
        for caller in (node, ana, operator)
        if not is_stopped(caller, method, filled(path, view), BODIES.get(name))
    ]

    assert let_through == []
    assert {path for _, path, _ in EVERY_ROUTE} >= {
        "/v1/matches/{match_id}/commands",
        "/v1/matches/{match_id}/stream",
        "/static/{name}",
        "/openapi.json",
        "/healthz",
        "/metrics",
    }


def test_a_denied_command_has_no_effect(node, door):
    players = node.players(2)
    view = node.started(*players)
    match, mover = view["id"], on_turn(view, *players)[0]
    before = mover.view(match)

    door.shut = True
    denied = mover.send(match, plain_move(before), key="first")
    door.shut = False

    assert problem(denied) == (403, "not_host")
    assert mover.view(match) == before
    # Had the key been spent, another command under it would be refused.
    assert mover.command(match, "resign", key="first")["version"] == before["version"] + 1
