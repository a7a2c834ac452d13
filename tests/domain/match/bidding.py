"""A game for these tests: all seats bid at once, twice, and four play in two teams."""

from dataclasses import replace

from domain.rules import Event, Game, Move, Outcome, Table


class Bid(Move, frozen=True, tag="bids.bid"):
    """Bids an amount."""

    amount: int


class BidMade(Event, frozen=True, tag="bids.made"):
    """A seat bid."""

    seat: int
    amount: int


class BidsTable(Table, frozen=True, tag="bids"):
    """How often each seat has bid."""

    made: tuple[int, ...]


def awaiting(bids):
    fewest = min(map(len, bids))
    return tuple(seat for seat, own in enumerate(bids) if len(own) == fewest)


def evolve(bids, event):
    return tuple((*own, event.amount) if at == event.seat else own for at, own in enumerate(bids))


def outcome(bids):
    if min(map(len, bids)) < 2:
        return None
    sums = [sum(own) for own in bids]
    return Outcome.by_scores(
        [sum(sums[at % 2 :: 2]) for at in range(4)] if len(bids) == 4 else sums
    )


BIDS = Game(
    id="bids",
    name="Bids",
    seats=(2, 3, 4, 6),
    teams=lambda seats: (0, 1, 0, 1) if seats == 4 else None,
    table_type=BidsTable,
    move_types=(Bid,),
    event_types=(BidMade,),
    empty=lambda options, seats: ((),) * seats,
    evolve=evolve,
    set_up=lambda draft: None,
    decide=lambda draft, seat, move: draft.emit(BidMade(seat, (0, 1, 2)[move.amount])),
    awaiting=awaiting,
    outcome=outcome,
    legal_moves=lambda bids, seat: [Bid(0), Bid(1), Bid(2)],
    view=lambda bids, seat: BidsTable(tuple(map(len, bids))),
)


def bids_but(**changes):
    return replace(BIDS, **changes)


def fail(*_):
    raise RuntimeError("a bug in the game")
