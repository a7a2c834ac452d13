"""The consumer that queues each item of the feed for the devices of those whom it concerns."""

from sqlalchemy import case, exists, literal, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from app.eventstore.projections.player_matches import player_matches
from app.features.feed.consumers import Consumer
from app.features.feed.items import PERSONAL, FeedItem
from app.features.feed.tables import feed
from app.features.push.courier import DELIVER
from app.features.push.tables import pushes, subscriptions
from domain.instants import moment

_SOMEONE_SUBSCRIBES = case(
    (
        feed.c.player_id.is_(None),
        exists().where(
            player_matches.c.match_id == feed.c.match_id,
            subscriptions.c.player_id == player_matches.c.player_id,
        ),
    ),
    else_=exists().where(subscriptions.c.player_id == feed.c.player_id),
)


async def _queue(connection: AsyncConnection, item: FeedItem) -> None:
    seated = [seat.player_id for seat in item.match.seats] if item.match else []
    at = moment(item.at)
    facts = {"position": item.position, "at": at, "type": item.type, "match_id": item.match_id}
    devices = (
        select(subscriptions.c.subscription_id)
        .add_columns(*(literal(value, pushes.c[name].type) for name, value in facts.items()))
        .where(subscriptions.c.player_id.in_([item.player_id] if item.player_id else seated))
        .where(subscriptions.c.created_at <= at)
        # Or one that ends meanwhile would fail the foreign key.
        .with_for_update(read=True, key_share=True)
    )
    queueing = insert(pushes).from_select(["subscription_id", *facts], devices)
    for each in await connection.scalars(queueing.returning(pushes.c.subscription_id)):
        await DELIVER.enqueue(connection, each)


# It takes few batches, so that a busy feed costs the moves nothing.
CONSUMER = Consumer(
    "push", (*PERSONAL, "match_started"), _queue, only=_SOMEONE_SUBSCRIBES, seconds_between=0.5
)
