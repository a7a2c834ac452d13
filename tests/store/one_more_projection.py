"""The `tapete` command, with one more value in `INLINE_PROJECTIONS` and no other change."""

from sqlalchemy import Column, Integer, MetaData, SmallInteger, Table, Text

from app.database.columns import Id
from app.eventstore import projections
from app.eventstore.projections.inline import InlineProjection
from domain.values import Value

seat_names = Table(
    "seat_names",
    MetaData(),
    Column("match_id", Id, primary_key=True),
    Column("seat", SmallInteger, primary_key=True),
    Column("name", Text, nullable=False),
    Column("version", Integer, nullable=False),
)


class SeatRow(Value, frozen=True):
    match_id: str
    seat: int
    name: str
    version: int


def rows(match):
    return [SeatRow(match.id, seat.seat, seat.name, match.version) for seat in match.seats]


if __name__ == "__main__":
    projections.INLINE_PROJECTIONS += (InlineProjection(seat_names, rows),)

    from app.cli import main

    main(prog_name="tapete")
