"""Each kind of form, and a window: all pass three cards, and each bids and says a word, in turn.

The others may then object, which voids that bid. The highest wins, and with none, all lose.
"""

import dataclasses
from pathlib import Path
from typing import Annotated

import tapete
from tapete import FRENCH, Between, Form, OneOf, Piece, Some, Typed, Zone, replace, with_item

SUITS = tuple(FRENCH.suits)
PURSE, LONGEST_WORD, WINDOW_SECONDS = 10_000, 32, 3


class Pass(tapete.Move, frozen=True, tag="subasta.pass"):
    cards: tuple[int, ...]


class Bid(tapete.Move, frozen=True, tag="subasta.bid"):
    amount: int


class Say(tapete.Move, frozen=True, tag="subasta.say"):
    word: str
    suit: str


class Answer(tapete.Move, frozen=True, tag="subasta.answer"):
    objects: bool


class Dealt(tapete.Event, frozen=True, tag="subasta.dealt"):
    seat: int
    cards: Annotated[tuple[int, ...] | None, tapete.secret("seat")]


class Chosen(tapete.Event, frozen=True, tag="subasta.chosen"):
    seat: int
    cards: Annotated[tuple[int, ...] | None, tapete.secret("seat")]


class Passed(tapete.Event, frozen=True, tag="subasta.passed"):
    seat: int
    between: tuple[int, int]
    cards: Annotated[tuple[int, ...] | None, tapete.secret("between")]


class BidMade(tapete.Event, frozen=True, tag="subasta.bid_made"):
    seat: int
    amount: int


class Said(tapete.Event, frozen=True, tag="subasta.said"):
    seat: int
    word: str


class Answered(tapete.Event, frozen=True, tag="subasta.answered"):
    seat: int
    objects: bool


class Table(tapete.Table, frozen=True, tag="subasta"):
    bids: tuple[int, ...]
    words: tuple[str, ...]
    hand: tuple[int, ...] | None


class Rule(tapete.Rule):
    NOT_NOW = "not_now", "That is not on offer."


class State(tapete.Value, frozen=True):
    hands: tuple[tuple[int, ...], ...]
    chosen: tuple[tuple[int, ...], ...]
    bids: tuple[int, ...] = ()
    words: tuple[str, ...] = ()
    undecided: tuple[int, ...] = ()


def legal_moves(state, seat):
    if not all(state.chosen):
        return [Form(Pass, cards=Some(state.hands[seat], 3))]
    if state.undecided:
        return [Answer(False), Answer(True)]
    if len(state.bids) == len(state.words):
        return [Form(Bid, amount=Between(0, PURSE))]
    return [Form(Say, word=Typed(LONGEST_WORD), suit=OneOf(SUITS))]


def awaiting(state):
    choosing = tuple(seat for seat, cards in enumerate(state.chosen) if not cards)
    return choosing or state.undecided or (len(state.words),)


def set_up(draft):
    deck = draft.chance.shuffle(range(52))
    for seat in range(len(draft.state.hands)):
        draft.emit(Dealt(seat, tuple(sorted(deck[13 * seat : 13 * seat + 13]))))


def decide(draft, seat, move):
    offered = legal_moves(draft.state, seat)
    if not any(move in each if isinstance(each, Form) else move == each for each in offered):
        raise tapete.IllegalMove(Rule.NOT_NOW)
    obey(draft, seat, move)


def obey(draft, seat, move):
    match move:
        case Pass(cards):
            draft.emit(Chosen(seat, cards))
            chosen = draft.state.chosen
            for giver, given in enumerate(chosen if all(chosen) else ()):
                taker = (giver + 1) % len(chosen)
                draft.emit(Passed(taker, (giver, taker), given))
        case Bid(amount):
            draft.emit(BidMade(seat, amount))
        case Say(word):
            draft.emit(Said(seat, word))
        case Answer(objects):
            draft.emit(Answered(seat, objects))


def evolve(state, event):
    seat, hand = event.seat, state.hands[event.seat]
    match event:
        case Dealt(cards=cards) | Passed(cards=cards):
            return replace(state, hands=with_item(state.hands, seat, tuple(sorted(hand + cards))))
        case Chosen(cards=cards):
            hands = with_item(state.hands, seat, tuple(each for each in hand if each not in cards))
            return replace(state, hands=hands, chosen=with_item(state.chosen, seat, cards))
        case BidMade(amount=amount):
            return replace(state, bids=(*state.bids, amount))
        case Said(word=word):
            others = tuple(each for each in range(len(state.hands)) if each != seat)
            return replace(state, words=(*state.words, word), undecided=others)
        case Answered(objects=True):
            return replace(state, bids=(*state.bids[:-1], 0), undecided=())
        case Answered():
            return replace(state, undecided=tuple(it for it in state.undecided if it != seat))


def outcome(state):
    if len(state.words) < len(state.hands) or state.undecided:
        return None
    if not any(state.bids):
        return tapete.Outcome.all_lose("unsold", state.bids)
    return tapete.Outcome.by_scores(state.bids)


def layout(table, voice):
    hand = [FRENCH.card(SUITS[it // 13], it % 13 + 1, item=it) for it in table.hand or ()]
    yield Zone("hand", hand, seat=voice.you, shape="hand")
    yield Zone("suits", [Piece(suit, item=suit) for suit in SUITS[:2]])
    yield Zone("lot", [Piece("The lot", "el lote.svg")])
    for seat, word in enumerate(table.words):
        yield Zone("word", [Piece(word)], label=word, seat=seat)


GAME = tapete.Game(
    id="subasta",
    name="Subasta",
    seats=range(1, 5),
    table_type=Table,
    move_types=(Pass, Bid, Say, Answer),
    event_types=(Dealt, Chosen, Passed, BidMade, Said, Answered),
    rules=Rule,
    empty=lambda options, seats: State(((),) * seats, ((),) * seats),
    set_up=set_up,
    decide=decide,
    evolve=evolve,
    awaiting=awaiting,
    window=lambda state: WINDOW_SECONDS if state.undecided else None,
    legal_moves=legal_moves,
    timeout_move=lambda state, seat, chance: legal_moves(state, seat)[0],
    outcome=outcome,
    view=lambda state, seat: Table(
        state.bids, state.words, None if seat is None else state.hands[seat]
    ),
)
WITH_CARDS = dataclasses.replace(GAME, layout=layout, pictures=Path(__file__).parent / "pictures")
SOLITAIRE = dataclasses.replace(GAME, seats=(1,))
ENDLESS_TALK = dataclasses.replace(
    SOLITAIRE,
    decide=lambda draft, seat, move: None,
    legal_moves=lambda state, seat: [Form(Say, word=Typed(LONGEST_WORD), suit=OneOf(SUITS))],
)
# A card and then a target, beside a choice that is too long for buttons.
AIMED = dataclasses.replace(
    ENDLESS_TALK,
    legal_moves=lambda state, seat: [
        *(Say(card, target) for card in ("bolt", "heal") for target in SUITS),
        Form(Bid, amount=OneOf(range(20))),
    ],
    layout=lambda table, voice: [
        Zone(
            "hand",
            [Piece(card, moves=[Say(card, it) for it in SUITS]) for card in ("bolt", "heal")],
            seat=0,
            shape="hand",
        ),
        Zone("targets", [Piece(it, moves=[Say("bolt", it), Say("heal", it)]) for it in SUITS]),
    ],
)
