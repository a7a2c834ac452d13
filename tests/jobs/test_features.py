import pytest
from litestar import Controller
from litestar.di import NamedDependency

from app.feature import Feature
from app.features import feed, games, health, lobbies, matches, players, removals
from app.features.presence.presence import Presence
from app.http.routing import get
from app.runtime.settings import Settings
from app.server.features import all_features
from app.server.root import Node
from tests.api.helpers import finished
from tests.feed.helpers import items_of
from tests.support.api import problem


def core(base):
    return [
        the_players := players.feature(base),
        games.feature(base),
        health.feature(base),
        the_matches := matches.feature(base, the_players),
        lobbies.feature(base, the_matches),
        the_feed := feed.feature(base),
        removals.feature(base, the_matches, the_feed),
    ]


def test_the_core_runs_with_no_optional_feature(start_node):
    node = start_node(features=core)
    ana, beto = node.players(2)

    match = finished(node, ana, beto, public=True)
    assert beto.request("DELETE", "/v1/players/me").status_code == 204

    assert items_of(node, match, 2)[-1]["match"]["seats"][1]["name"] == "Erased"
    assert problem(node.get("/v1/tournaments")) == (404, "not_found")


def test_a_route_cannot_use_a_service_that_its_feature_was_not_given():
    class Nosy(Controller):
        @get("/nosy")
        async def peek(self, presence: NamedDependency[Presence]) -> None: ...

    def features(base):
        return [*all_features(base), Feature(routes=[Nosy])]

    with pytest.raises(TypeError, match="needs a Presence"):
        Node(Settings(database_url="postgresql://unused"), features=features).application()
