from typing import Annotated

from litestar import Controller
from litestar.di import NamedDependency
from litestar.params import JSONBody, PathParameter
from msgspec import Meta

from app.features.feed.items import LAST_POSITION, ItemType, Position
from app.features.players.guards import OperatorRequest, operator_required
from app.features.webhooks.webhooks import CreatedWebhook, Webhook, Webhooks
from app.http.pages import Page
from app.http.parameters import IdempotencyKey, key_in
from app.http.routing import Input, delete, get, patch, post
from domain.refusals import Code

WebhookId = Annotated[str, PathParameter(description="The `id` of a webhook.")]


class NewWebhook(Input, frozen=True):
    """Without `types` it gets all of them, and without `after` it starts from now."""

    url: Annotated[str, Meta(max_length=2000, examples=["http://127.0.0.1:9000/"])]
    types: Annotated[list[ItemType], Meta(min_length=1)] | None = None
    after: Annotated[Position, Meta(ge=0, le=LAST_POSITION)] | None = None


class WebhookChange(Input, frozen=True):
    """Whether the webhook is to deliver."""

    active: bool


class WebhookPage(Page[Webhook], frozen=True):
    """All the webhooks, oldest first."""


class WebhookRoutes(Controller):
    path = "/v1/admin/webhooks"
    tags = ("feed",)
    guards = (operator_required,)

    @post(
        errors=[Code.VERSION_AHEAD, Code.IDEMPOTENCY_KEY_REUSED],
        bodies={"Only the ends": {"url": "http://127.0.0.1:9000/", "types": ["match_ended"]}},
    )
    async def create_webhook(
        self,
        request: OperatorRequest,
        data: JSONBody[NewWebhook],
        webhooks: NamedDependency[Webhooks],
        idempotency_key: IdempotencyKey = None,
    ) -> CreatedWebhook:
        """Have the feed pushed to a URL.

        Each item is the body of one POST, signed by the Standard Webhooks specification. They come
        in order and at least once, with the same `webhook-id` on a retry. Only a 2xx counts,
        redirects are not followed, and a 410 turns the webhook off. With an `Idempotency-Key`, a
        repeat gets the first answer and makes nothing.
        """
        key_id, repeat = request.auth.key_id, key_in(idempotency_key)
        return await webhooks.create(key_id, data.url, data.types, data.after, repeat)

    @get()
    async def list_webhooks(self, webhooks: NamedDependency[Webhooks]) -> WebhookPage:
        """List the webhooks.

        Each tells how far it has got, and why it is failing if it is.
        """
        return WebhookPage(await webhooks.all(), None)

    @patch("/{id:str}", bodies={"Turn it on again": {"active": True}})
    async def change_webhook(
        self,
        request: OperatorRequest,
        id: WebhookId,
        data: JSONBody[WebhookChange],
        webhooks: NamedDependency[Webhooks],
    ) -> Webhook:
        """Turn a webhook on again, as after a 410 or a restore, or turn it off.

        It goes on from its `position`, with the same secret.
        """
        return await webhooks.set_active(request.auth.key_id, id.lower(), data.active)

    @delete("/{id:str}")
    async def delete_webhook(
        self, request: OperatorRequest, id: WebhookId, webhooks: NamedDependency[Webhooks]
    ) -> None:
        """End a webhook.

        An attempt that is under way may still arrive.
        """
        await webhooks.delete(request.auth.key_id, id.lower())
