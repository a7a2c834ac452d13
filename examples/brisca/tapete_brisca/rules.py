"""The move, the events, and how each leads to the next."""

from typing import Annotated

from tapete import (
    Draft,
    Event,
    IllegalMove,
    Move,
    Outcome,
    Rule,
    Table,
    Value,
    replace,
    revealed,
    secret,
    with_item,
)
from tapete_brisca.cards import DECK, Card, Cards, best, points

HAND_SIZE = 3


class Play(Move, frozen=True, tag="brisca.play"):
    """Plays a card from the hand."""

    card: Card


class BriscaRule(Rule):
    CARD_NOT_IN_HAND = "card_not_in_hand", "You do not hold that card.", "No tienes esa carta."


class Shuffled(Event, frozen=True, tag="brisca.shuffled"):
    """Lays the table: a `stock` from the top down, with the `trump` card face up at its bottom."""

    stock: Annotated[Cards | None, secret()]
    trump: Card
    leader: int


class Drew(Event, frozen=True, tag="brisca.drew"):
    """A seat took the top card of the stock into its hand."""

    seat: int
    card: Annotated[Card | None, secret("seat")]


class Played(Event, frozen=True, tag="brisca.played"):
    """A seat added a card from its hand to the `trick`."""

    seat: int
    card: Card


class TrickTaken(Event, frozen=True, tag="brisca.trick_taken"):
    """The `trick` becomes the `last_trick`. The seat's side scores, and it is the `leader`."""

    seat: int
    points: int


BriscaEvent = Shuffled | Drew | Played | TrickTaken


class BriscaTable(Table, frozen=True, tag="brisca"):
    """`trick` starts with the `leader`'s card. `stock` counts the `trump` card while it is there.

    `scores` has each seat's points, its partner's included, and `held` counts its cards. `hand` is
    `null` for a spectator.
    """

    trump: Card
    stock: int
    leader: int
    trick: Cards
    last_trick: Cards
    scores: tuple[int, ...]
    held: tuple[int, ...]
    hand: Cards | None


class State(Value, frozen=True):
    hands: tuple[Cards, ...]
    scores: tuple[int, ...]
    stock: Cards = ()
    trump: Card = DECK[0]
    leader: int = 0
    trick: Cards = ()
    last_trick: Cards = ()

    def after_leader(self, places: int) -> int:
        return (self.leader + places) % len(self.hands)


def side(seat: int) -> int:
    return seat % 2


def set_up(draft: Draft[State, BriscaEvent]) -> None:
    stock = draft.chance.shuffle(DECK)
    draft.emit(Shuffled(stock, stock[-1], draft.chance.below(len(draft.state.hands))))
    for _ in range(HAND_SIZE):
        _draw_round(draft)


def decide(draft: Draft[State, BriscaEvent], seat: int, move: Play) -> None:
    if move.card not in draft.state.hands[seat]:
        raise IllegalMove(BriscaRule.CARD_NOT_IN_HAND)
    draft.emit(Played(seat, move.card))
    state = draft.state
    if len(state.trick) == len(state.hands):
        winner = state.after_leader(state.trick.index(best(state.trick, state.trump.suit)))
        draft.emit(TrickTaken(winner, points(state.trick)))
        if state.stock:
            _draw_round(draft)


def _draw_round(draft: Draft[State, BriscaEvent]) -> None:
    for place in range(len(draft.state.hands)):
        draft.emit(Drew(draft.state.after_leader(place), draft.state.stock[0]))


def evolve(state: State, event: BriscaEvent) -> State:
    match event:
        case Shuffled(stock, trump, leader):
            return replace(state, stock=revealed(stock), trump=trump, leader=leader)
        case Drew(seat, card):
            hands = with_item(state.hands, seat, (*state.hands[seat], revealed(card)))
            return replace(state, hands=hands, stock=state.stock[1:])
        case Played(seat, card):
            kept = tuple(each for each in state.hands[seat] if each != card)
            return replace(
                state, hands=with_item(state.hands, seat, kept), trick=(*state.trick, card)
            )
        case TrickTaken(winner, won):
            scores = tuple(
                score + won if side(seat) == side(winner) else score
                for seat, score in enumerate(state.scores)
            )
            return replace(state, scores=scores, leader=winner, trick=(), last_trick=state.trick)


def outcome(state: State) -> Outcome | None:
    return None if any(state.hands) else Outcome.by_scores(state.scores)


def view(state: State, seat: int | None) -> BriscaTable:
    return BriscaTable(
        trump=state.trump,
        stock=len(state.stock),
        leader=state.leader,
        trick=state.trick,
        last_trick=state.last_trick,
        scores=state.scores,
        held=tuple(map(len, state.hands)),
        hand=None if seat is None else state.hands[seat],
    )
