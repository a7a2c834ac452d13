import re
from typing import Annotated

from litestar import Controller
from litestar.di import NamedDependency
from litestar.params import JSONBody, QueryParameter
from msgspec import Meta

from app.features.players.guards import PlayerRequest, token_required
from app.features.push.key import PushKey
from app.features.push.subscriptions import PushSubscription, Subscriptions
from app.http.routing import delete, get, put
from domain.values import Language, Value

Lang = Annotated[Language, QueryParameter(description="The language of the notifications.")]

_HOST = re.compile(r"(?:https?://)?([a-zA-Z0-9.-]{1,253})(?::[0-9]+)?")
_SAMPLE = {
    "endpoint": "https://updates.push.services.mozilla.com/wpush/v2/gAAAAA",
    "expirationTime": None,
    "keys": {
        "p256dh": "BJJxh8BOjakAeOSo2VX0Y1X9cYccDNU17D-1FndaU4UI"
        "tI6OIv4yBEcxXKRcbNbGu5dycavteB6OJcPWtotx8yU",
        "auth": "AAECAwQFBgcICQoLDA0ODw",
    },
}


class PublicPushKey(Value, frozen=True):
    """The server's key for Web Push. It never changes."""

    public_key: Annotated[
        str, Meta(description="For `applicationServerKey`: a point of P-256, in base64url.")
    ]


class PushRoutes(Controller):
    """Notifications on a player's devices, by Web Push."""

    tags = ("push",)

    @get("/v1/push-key")
    async def get_push_key(self, key: NamedDependency[PushKey]) -> PublicPushKey:
        """Get the key with which to subscribe.

        The server has made it itself.
        """
        return PublicPushKey(key.public)

    @put(
        "/v1/players/me/push",
        status_code=204,
        guards=[token_required],
        bodies={"From Firefox": _SAMPLE},
    )
    async def subscribe_device(
        self,
        request: PlayerRequest,
        data: JSONBody[PushSubscription],
        subscriptions: NamedDependency[Subscriptions],
        lang: Lang = "en",
    ) -> None:
        """Have this device notified.

        It is sent `{type, match_id, title, body}` for each `invited`, `match_started`,
        `turn_waiting` and `deadline_near` of yours. The subscription replaces any that this device
        had, and ends with it, or when the push service answers 404 or 410.
        """
        # A proxy may have replaced the `Host`, and leaves the `Origin` as it is.
        site = _HOST.fullmatch(request.header(b"origin") or request.header(b"host") or "")
        await subscriptions.put(request.auth, data, lang, site[1] if site else "localhost")

    @delete("/v1/players/me/push", guards=[token_required])
    async def unsubscribe_device(
        self, request: PlayerRequest, subscriptions: NamedDependency[Subscriptions]
    ) -> None:
        """Stop this device's notifications.

        It is no error if it had none.
        """
        await subscriptions.end(request.auth)
