"""Sets up whatever a route needs, so that its well-formed request succeeds."""

from typing import NamedTuple

from tests.admin.keys import operator_of
from tests.api.helpers import finished
from tests.api.routes import Operation, ask, body_for
from tests.support.api import Caller, ok

TOURNAMENT = {
    "name": "Cup",
    "game": "plaga",
    "format": "round_robin",
    "seats": 2,
    "turn_seconds": 600,
}
SEEK = {"game": "plaga", "seats": 6, "turn_seconds": 86_400}


class Ready(NamedTuple):
    operation: Operation
    caller: Caller
    view: dict
    body: dict | None
    # All whom the request could concern.
    players: list

    def send(self, caller=None, **details):
        if "content" not in details:
            details.setdefault("json", self.body)
        return ask(caller or self.caller, self.operation, self.view, **details)


class Stage:
    """A node of its own, since its seeks and webhooks stay behind."""

    def __init__(self, node):
        self.node, self.operator = node, operator_of(node)

    def ready(self, operation):
        """Each call has new players, so that a request may use up whatever it likes."""
        ana, beto, caro = players = self.node.players(3)
        view, body = self.node.lobby(ana, beto), body_for(operation)
        caller = self.operator if operation.for_the_operator else ana
        match operation.name:
            case "join_room":
                caller = caro
            case "request_rematch" | "get_export" | "get_audit":
                view["id"] = finished(self.node, ana, beto)
            case "get_rematch":
                view["id"] = finished(self.node, ana, beto)
                ok(beto.post(f"/v1/matches/{view['id']}/rematch"))
            case "accept_invitation" | "decline_invitation":
                view["id"] = beto.create(invite=[ana.id])["id"]
            case "redeem_code":
                body = {"code": ok(ana.post("/v1/players/me/links"), 201)["code"]}
            case "admit_player":
                body = {"name": "Dani", "external_id": ana.id}
            case "create_webhook":
                body = self._webhook()
            case "report_player":
                body = body | {"player_id": beto.id}
            case "subscribe_device":
                body = body | {"endpoint": self._webhook()["url"]}
        if operation.method == "POST" and operation.path.endswith("/entries"):
            caller = caro
        collection, has_parameter, _ = operation.path.partition("/{")
        if has_parameter:
            view["other_id"] = self._other_id(collection, ana, beto)
        return Ready(operation, caller, view, body, players)

    def _other_id(self, collection, ana, beto):
        match collection:
            case "/v1/players/me/devices":
                return ok(ana.get(collection))["items"][0]["id"]
            case "/v1/seeks":
                return ok(ana.post(collection, SEEK), 201)["id"]
            case "/v1/admin/webhooks":
                return ok(self.operator.post(collection, self._webhook()), 201)["id"]
            case "/v1/tournaments":
                made = ok(ana.post(collection, TOURNAMENT), 201)["id"]
                assert all(
                    each.post(f"{collection}/{made}/entries").is_success for each in (ana, beto)
                )
                return made
        return beto.id

    def _webhook(self):
        return {"url": f"{self.node.url}/nowhere", "types": ["match_voided"]}
