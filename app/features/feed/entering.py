"""Gives items their positions, and the public ones their hashes.

A number taken in a move's own transaction would not do: a higher one can commit first, and a reader
would then skip the lower.
"""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Integer,
    Text,
    cast,
    exists,
    func,
    insert,
    literal_column,
    select,
    update,
)
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.columns import spelled
from app.features.feed.tables import FACTS, feed, feed_head, outbox
from domain.instants import instant, moment
from domain.record.chain import item_hash

MOST_AT_ONCE = 1000


def _text(constant: str) -> ColumnElement[str]:
    return literal_column(f"'{constant}'", Text)


def _canonical(fields: Mapping[str, Any]) -> ColumnElement[str]:
    """RFC 8785 JSON for numbers and ASCII text. `concat_ws` leaves out a field that is null."""
    members = (
        _text(f'"{name}":') + cast(func.to_json(fields[name]), Text) for name in sorted(fields)
    )
    return _text("{") + func.concat_ws(_text(","), *members, type_=Text) + _text("}")


def _link(previous: Any, item: Any) -> ColumnElement[str]:
    """`item_hash`, in SQL."""
    message = func.convert_to(_text("feed:") + previous + item, _text("UTF8"))
    return func.encode(func.sha256(message), _text("hex"))


# The head stays locked until the commit, so positions become visible in order. It is all one
# statement, so a node that hangs cannot keep the lock.
_head = select(*feed_head.c["position", "hash"]).with_for_update().cte("head")
_oldest = select(outbox.c.id).where(exists(_head.select())).order_by(outbox.c.id)
_taken = (
    outbox.delete()
    .where(outbox.c.id == func.any(func.array(_oldest.limit(MOST_AT_ONCE).scalar_subquery())))
    .returning(*outbox.c)
    .cte("taken")
)
_start = select(_head.c.position).scalar_subquery()
_numbered = select(
    (_start + func.row_number().over(order_by=_taken.c.id)).label("position"),
    *_taken.c[FACTS],
    func.count().filter(_taken.c.public).over(order_by=_taken.c.id).label("link"),
).cte("numbered")
_told = {name: spelled(_numbered.c[name]) for name in ("position", *FACTS) if name != "public"}
_public = select(_canonical(_told)).where(_numbered.c.public).order_by(_numbered.c.position)
_told_by_link = select(func.array(_public.scalar_subquery(), type_=ARRAY(Text)).label("texts")).cte(
    "told"
)
_texts = select(_told_by_link.c.texts).correlate(None).scalar_subquery()
_chain = select(literal_column("0", Integer).label("link"), _head.c.hash).cte(
    "chain", recursive=True
)
_next = _chain.c.link + literal_column("1", Integer)
_chain = _chain.union_all(
    select(_next, _link(_chain.c.hash, _texts[_next])).where(_next <= func.cardinality(_texts))
)
_entered = select(*_numbered.c["position", *FACTS], _chain.c.hash).outerjoin_from(
    _numbered, _chain, _numbered.c.public & (_chain.c.link == _numbered.c.link)
)
RELAY = (
    update(feed_head)
    .values(
        position=_start + select(func.count()).select_from(_taken).scalar_subquery(),
        hash=select(_chain.c.hash).order_by(_chain.c.link.desc()).limit(1).scalar_subquery(),
    )
    .add_cte(insert(feed).from_select(["position", *FACTS, "hash"], _entered).cte("entered"))
    .returning(feed_head.c.position)
)


async def go_on_after_a_restore(connection: AsyncConnection) -> None:
    """Positions go on from the time in milliseconds, past any that the lost items had."""
    head = select(feed_head.c.position, feed_head.c.hash, func.now())
    back_to, previous, now = (await connection.execute(head)).one()
    position = max(back_to + 1, int(now.timestamp() * 1000))
    item = {"position": position, "at": instant(now), "type": "restored", "back_to": back_to}
    hash_ = item_hash(previous, item)
    row = item | {"at": moment(instant(now)), "public": True, "hash": hash_}
    await connection.execute(insert(feed).values(row))
    await connection.execute(update(feed_head).values(position=position, hash=hash_))
