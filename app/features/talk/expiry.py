"""When a match's messages go."""

from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, exists, select

from app.features.feed.tables import feed
from app.features.talk.tables import conversations, messages

AFTER_THE_END = timedelta(days=30)


def of_messages(now: datetime) -> ColumnElement[bool]:
    return messages.c.match_id.in_(select(conversations.c.match_id).where(_ended_long_before(now)))


def of_conversations(now: datetime) -> ColumnElement[bool]:
    empty = ~exists().where(messages.c.match_id == conversations.c.match_id)
    return _ended_long_before(now) & empty


def _ended_long_before(now: datetime) -> ColumnElement[bool]:
    then = now - AFTER_THE_END
    its_end = feed.c.match_id == conversations.c.match_id, feed.c.type == "match_ended"
    return (conversations.c.since <= then) & exists().where(*its_end, feed.c.at <= then)
