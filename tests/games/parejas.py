"""A game of tricks for two teams, which begins with each seat passing a card face down."""

from typing import Annotated, Literal

import tapete


class Card(tapete.Value, frozen=True):
    suit: Literal["oros", "copas", "espadas"]
    rank: int


class Pass(tapete.Move, frozen=True, tag="parejas.pass"):
    card: Card


class Play(tapete.Move, frozen=True, tag="parejas.play"):
    card: Card


class Dealt(tapete.Event, frozen=True, tag="parejas.dealt"):
    seat: int
    cards: Annotated[tuple[Card, ...] | None, tapete.secret("seat")]


class Chosen(tapete.Event, frozen=True, tag="parejas.chosen"):
    seat: int
    card: Annotated[Card | None, tapete.secret("seat")]


class Received(tapete.Event, frozen=True, tag="parejas.received"):
    seat: int
    giver: int
    card: Annotated[Card | None, tapete.secret("seat", "giver")]


class Played(tapete.Event, frozen=True, tag="parejas.played"):
    seat: int
    card: Card


class TrickWon(tapete.Event, frozen=True, tag="parejas.trick_won"):
    seat: int


class Table(tapete.Table, frozen=True, tag="parejas"):
    phase: Literal["pass", "play"]
    hand: tuple[Card, ...] | None
    chosen: Card | None
    trick: tuple[Card, ...]
    tricks: tuple[int, ...]


class Rule(tapete.Rule):
    NOT_IN_HAND = "not_in_hand", "You do not hold that card.", "No tienes esa carta."
    PHASE = "wrong_phase", "Not now.", "Ahora no."
    FOLLOW = "follow_suit", "Follow suit."


class State(tapete.Value, frozen=True):
    hands: tuple[tuple[Card, ...], ...] = ((),) * 4
    chosen: tuple[Card | None, ...] = (None,) * 4
    received: int = 0
    turn: int = 0
    trick: tuple[Card, ...] = ()
    tricks: tuple[int, ...] = (0, 0)


DECK = [Card(s, r) for s in ("oros", "copas", "espadas") for r in range(1, 8)]


def set_up(draft):
    deck = draft.chance.shuffle(DECK)
    for seat in range(4):
        draft.emit(Dealt(seat, tuple(deck[4 * seat : 4 * seat + 4])))


def playable(s, seat):
    h = s.hands[seat]
    return [c for c in h if s.trick and c.suit == s.trick[0].suit] or list(h)


def legal_moves(s, seat):
    if s.received < 4:
        return [Pass(c) for c in s.hands[seat]]
    return [Play(c) for c in playable(s, seat)]


def decide(draft, seat, move):
    s = draft.state
    if isinstance(move, Pass) != (s.received < 4):
        raise tapete.IllegalMove(Rule.PHASE)
    if move.card not in s.hands[seat]:
        raise tapete.IllegalMove(Rule.NOT_IN_HAND)
    match move:
        case Pass():
            draft.emit(Chosen(seat, move.card))
            if all(ch := draft.state.chosen):
                for g in range(4):
                    draft.emit(Received((g + 2) % 4, g, ch[g]))
        case Play():
            if move.card not in playable(s, seat):
                raise tapete.IllegalMove(Rule.FOLLOW)
            draft.emit(Played(seat, move.card))
            if len(t := draft.state.trick) == 4:
                best = max(range(4), key=lambda i: (t[i].suit == t[0].suit, t[i].rank))
                draft.emit(TrickWon((seat + 1 + best) % 4))


def evolve(s, e):
    def less():
        kept = tuple(card for card in s.hands[e.seat] if card != e.card)
        return tapete.with_item(s.hands, e.seat, kept)

    match e:
        case Dealt():
            return tapete.replace(s, hands=tapete.with_item(s.hands, e.seat, e.cards))
        case Chosen():
            return tapete.replace(
                s, hands=less(), chosen=tapete.with_item(s.chosen, e.seat, e.card)
            )
        case Received():
            return tapete.replace(
                s,
                hands=tapete.with_item(s.hands, e.seat, s.hands[e.seat] + (e.card,)),
                received=s.received + 1,
            )
        case Played():
            return tapete.replace(s, hands=less(), trick=(*s.trick, e.card), turn=(e.seat + 1) % 4)
        case TrickWon():
            return tapete.replace(
                s,
                trick=(),
                turn=e.seat,
                tricks=tapete.with_item(s.tricks, e.seat % 2, s.tricks[e.seat % 2] + 1),
            )


def view(s, seat):
    return Table(
        "pass" if s.received < 4 else "play",
        None if seat is None else s.hands[seat],
        None if seat is None else s.chosen[seat],
        s.trick,
        s.tricks,
    )


GAME = tapete.Game(
    id="parejas",
    name="Parejas",
    seats=(4,),
    table_type=Table,
    move_types=(Pass, Play),
    event_types=(Dealt, Chosen, Received, Played, TrickWon),
    rules=Rule,
    teams=lambda seats: [seat % 2 for seat in range(seats)],
    empty=lambda o, n: State(),
    set_up=set_up,
    decide=decide,
    evolve=evolve,
    awaiting=lambda s: (
        tuple(i for i in range(4) if s.chosen[i] is None) if s.received < 4 else (s.turn,)
    ),
    legal_moves=legal_moves,
    outcome=lambda s: tapete.Outcome.by_scores(s.tricks * 2) if sum(s.tricks) == 4 else None,
    view=view,
)
