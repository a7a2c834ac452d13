from typing import Annotated

from litestar import Controller
from litestar.di import NamedDependency
from litestar.params import JSONBody, PathParameter
from msgspec import Meta

from app.feed.items import ItemType, Position
from app.http.routing import Input, Next, delete, get, post
from app.players.guards import OperatorRequest, operator_required
from app.webhooks.webhooks import CreatedWebhook, Webhook, Webhooks
from domain.refusals import Code
from domain.values import Value

WebhookId = Annotated[str, PathParameter(description="The `id` of a webhook.")]


class NewWebhook(Input, frozen=True):
    """Without `types` it gets all of them, and without `after` it starts from now."""

    url: Annotated[str, Meta(max_length=2000, examples=["http://127.0.0.1:9000/"])]
    types: Annotated[list[ItemType], Meta(min_length=1)] | None = None
    after: Position | None = None


class WebhookPage(Value, frozen=True):
    """All the webhooks, oldest first."""

    items: list[Webhook]
    next: Next


class WebhookRoutes(Controller):
    path = "/v1/admin/webhooks"
    tags = ("feed",)
    guards = (operator_required,)

    @post(
        errors=[Code.VERSION_AHEAD],
        bodies={"Only the ends": {"url": "http://127.0.0.1:9000/", "types": ["match_ended"]}},
    )
    async def create_webhook(
        self,
        request: OperatorRequest,
        data: JSONBody[NewWebhook],
        webhooks: NamedDependency[Webhooks],
    ) -> CreatedWebhook:
        """Have the feed pushed to a URL.

        Each item is the body of one POST, signed by the Standard Webhooks specification. They come
        in order and at least once, with the same `webhook-id` on a retry. Only a 2xx counts,
        redirects are not followed, and a 410 turns the webhook off.
        """
        return await webhooks.create(request.auth.key_id, data.url, data.types, data.after)

    @get()
    async def list_webhooks(self, webhooks: NamedDependency[Webhooks]) -> WebhookPage:
        """List the webhooks.

        Each tells how far it has got, and why it is failing if it is.
        """
        return WebhookPage(await webhooks.all(), None)

    @delete("/{id:str}")
    async def delete_webhook(
        self, request: OperatorRequest, id: WebhookId, webhooks: NamedDependency[Webhooks]
    ) -> None:
        """End a webhook.

        An attempt that is under way may still arrive.
        """
        await webhooks.delete(request.auth.key_id, id.lower())
