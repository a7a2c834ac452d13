"""The moves, the events, and how each leads to the next."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from tapete import (
    Chance,
    Draft,
    Event,
    Form,
    IllegalMove,
    Move,
    OneOf,
    Outcome,
    Rule,
    Some,
    Table,
    Value,
    Words,
    replace,
    revealed,
    secret,
    with_item,
)

Suit = Literal["oros", "copas", "espadas", "bastos"]
Rank = Literal[1, 2, 3, 4, 5, 6, 7, 10, 11, 12]

RANKS: tuple[Rank, ...] = get_args(Rank)
MOST_LAID = 3
WINDOW_SECONDS = 10


class Card(Value, frozen=True, order=True, forbid_unknown_fields=True):
    """A card, by the number printed on it: 10 is the jack, 11 the knight and 12 the king."""

    rank: Rank
    suit: Suit


Cards = tuple[Card, ...]
DECK: Cards = tuple(Card(rank, suit) for rank in RANKS for suit in get_args(Suit))


class Lay(Move, frozen=True, tag="mentiroso.lay"):
    """Lays cards face down, and says that they are all of this `rank`."""

    cards: Cards
    rank: Rank


class Believe(Move, frozen=True, tag="mentiroso.believe"):
    """Lets the claim stand."""


class Call(Move, frozen=True, tag="mentiroso.call"):
    """Calls the claim a lie."""


MentirosoMove = Lay | Believe | Call


class MentirosoRule(Rule):
    CANNOT_LAY = (
        "cannot_lay",
        "Lay one to three of your cards, as the pile's rank, or as any still in play if you lead.",
        "Echa de una a tres cartas tuyas: del número del montón o, si sales, de uno que quede.",
    )
    CLAIM_OPEN = "claim_open", "Believe the claim, or call it.", "Créetelo, o di que es mentira."
    NO_CLAIM = "no_claim", "There is no claim to answer.", "No hay nada que creer o desmentir."


class Dealt(Event, frozen=True, tag="mentiroso.dealt"):
    """A seat got `count` cards."""

    seat: int
    count: int
    cards: Annotated[Cards | None, secret("seat")]


class Led(Event, frozen=True, tag="mentiroso.led"):
    """It is this seat's turn to start a pile."""

    seat: int


class Laid(Event, frozen=True, tag="mentiroso.laid"):
    """A seat laid `count` cards as a `rank`. Every other seat may answer."""

    seat: int
    count: int
    rank: Rank
    cards: Annotated[Cards | None, secret("seat")]


class Believed(Event, frozen=True, tag="mentiroso.believed"):
    """A seat let the claim stand. After the last, its cards join the pile and the turn passes."""

    seat: int


class Called(Event, frozen=True, tag="mentiroso.called"):
    """A seat called the claim a lie, and its `cards` were turned up."""

    seat: int
    cards: Cards
    lie: bool


class PileTaken(Event, frozen=True, tag="mentiroso.pile_taken"):
    """A seat took the whole pile, with the cards that were turned up."""

    seat: int
    count: int
    cards: Annotated[Cards | None, secret("seat")]


class PutAway(Event, frozen=True, tag="mentiroso.put_away"):
    """A seat held all four cards of a rank, which is now `out`."""

    seat: int
    rank: Rank


MentirosoEvent = Dealt | Led | Laid | Believed | Called | PileTaken | PutAway


class Showdown(Value, frozen=True):
    """The `cards` that `seat` had laid as a `rank`, turned up at a call."""

    seat: int
    rank: Rank
    cards: Cards


class MentirosoTable(Table, frozen=True, tag="mentiroso"):
    """`claimed` counts the cards of the open claim, which is `turn`'s, and `pile` those under it.

    `held` counts each seat's cards. `showdown` is the last call, until a claim next stands.
    """

    turn: int
    rank: Rank | None
    claimed: int
    pile: int
    showdown: Showdown | None
    out: tuple[Rank, ...]
    held: tuple[int, ...]
    hand: Cards | None


class State(Value, frozen=True):
    hands: tuple[Cards, ...]
    turn: int = 0
    rank: Rank | None = None
    claim: Cards = ()
    undecided: tuple[int, ...] = ()
    pile: Cards = ()
    showdown: Showdown | None = None
    out: tuple[Rank, ...] = ()


MentirosoDraft = Draft[State, MentirosoEvent]


def laying(state: State, seat: int, most: int = MOST_LAID) -> Form[Lay]:
    in_play = [rank for rank in RANKS if rank not in state.out]
    rank = state.rank or OneOf(in_play, label=Words("Di que son", "Say they are"))
    return Form(Lay, cards=Some(state.hands[seat], 1, most), rank=rank)


def legal_moves(state: State, seat: int) -> list[MentirosoMove | Form[Lay]]:
    return [Believe(), Call()] if state.claim else [laying(state, seat)]


def timeout_move(state: State, seat: int, chance: Chance) -> Believe | Form[Lay]:
    return Believe() if state.claim else laying(state, seat, most=1)


def set_up(draft: MentirosoDraft) -> None:
    deck, seats = draft.chance.shuffle(DECK), len(draft.state.hands)
    for seat in range(seats):
        cards = _in_order(deck[seat::seats])
        draft.emit(Dealt(seat, len(cards), cards))
    for seat in range(seats):
        _put_away_fours(draft, seat)
    draft.emit(Led(draft.chance.below(seats)))


def decide(draft: MentirosoDraft, seat: int, move: MentirosoMove) -> None:
    state = draft.state
    if isinstance(move, Lay) == bool(state.claim):
        raise IllegalMove(MentirosoRule.CLAIM_OPEN if state.claim else MentirosoRule.NO_CLAIM)
    match move:
        case Lay(cards, rank):
            if move not in laying(state, seat):
                raise IllegalMove(MentirosoRule.CANNOT_LAY)
            draft.emit(Laid(seat, len(cards), rank, _in_order(cards)))
        case Believe():
            draft.emit(Believed(seat))
        case Call():
            lie = any(card.rank != state.rank for card in state.claim)
            wrong, right = (state.turn, seat) if lie else (seat, state.turn)
            pile = _in_order(state.pile + state.claim)
            draft.emit(Called(seat, state.claim, lie))
            draft.emit(PileTaken(wrong, len(pile), pile))
            _put_away_fours(draft, wrong)
            draft.emit(Led(right))


def _put_away_fours(draft: MentirosoDraft, seat: int) -> None:
    for rank, count in Counter(card.rank for card in draft.state.hands[seat]).items():
        if count == 4:
            draft.emit(PutAway(seat, rank))


def _in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards))


def evolve(state: State, event: MentirosoEvent) -> State:
    seats = len(state.hands)

    def holding(cards: Iterable[Card]) -> tuple[Cards, ...]:
        return with_item(state.hands, event.seat, _in_order(cards))

    hand = state.hands[event.seat]
    match event:
        case Dealt(cards=cards) | PileTaken(cards=cards):
            return replace(state, hands=holding(hand + revealed(cards)), pile=())
        case Led(seat):
            return replace(state, turn=seat, rank=None)
        case Laid(seat, _, rank, cards):
            hands = holding(card for card in hand if card not in revealed(cards))
            others = tuple(each for each in range(seats) if each != seat)
            return replace(state, hands=hands, rank=rank, claim=cards, undecided=others)
        case Believed(seat):
            if undecided := tuple(each for each in state.undecided if each != seat):
                return replace(state, undecided=undecided)
            pile, turn = state.pile + state.claim, (state.turn + 1) % seats
            return replace(state, turn=turn, claim=(), undecided=(), pile=pile, showdown=None)
        case Called(cards=cards):
            showdown = Showdown(state.turn, revealed(state.rank), cards)
            return replace(state, claim=(), undecided=(), showdown=showdown)
        case PutAway(rank=rank):
            hands = holding(card for card in hand if card.rank != rank)
            return replace(state, hands=hands, out=tuple(sorted((*state.out, rank))))


def outcome(state: State) -> Outcome | None:
    rid_of_all = tuple(seat for seat, hand in enumerate(state.hands) if not hand)
    return Outcome(rid_of_all, "went_out") if rid_of_all and not state.claim else None


def view(state: State, seat: int | None) -> MentirosoTable:
    return MentirosoTable(
        turn=state.turn,
        rank=state.rank,
        claimed=len(state.claim),
        pile=len(state.pile),
        showdown=state.showdown,
        out=state.out,
        held=tuple(map(len, state.hands)),
        hand=None if seat is None else state.hands[seat],
    )
