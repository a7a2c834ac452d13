"""Each seat wears a card that all the others see, and guesses whether it is the highest."""

from typing import Annotated

import tapete
from tapete import replace, with_item


class Guess(tapete.Move, frozen=True, tag="frente.guess"):
    highest: bool


class Dealt(tapete.Event, frozen=True, tag="frente.dealt"):
    seat: int
    card: Annotated[int | None, tapete.secret(all_but="seat")]


class Guessed(tapete.Event, frozen=True, tag="frente.guessed"):
    seat: int
    highest: bool


class Table(tapete.Table, frozen=True, tag="frente"):
    cards: tuple[int | None, ...]
    guesses: tuple[bool, ...]


class State(tapete.Value, frozen=True):
    cards: tuple[int, ...]
    guesses: tuple[bool, ...] = ()


def set_up(draft, dealt=Dealt):
    for seat, card in zip(
        range(len(draft.state.cards)), draft.chance.shuffle(range(1, 11)), strict=False
    ):
        draft.emit(dealt(seat, card))


def evolve(state, event):
    if isinstance(event, Guessed):
        return replace(state, guesses=(*state.guesses, event.highest))
    return replace(state, cards=with_item(state.cards, event.seat, event.card))


def outcome(state):
    if len(state.guesses) < len(state.cards):
        return None
    if state.guesses == tuple(card == max(state.cards) for card in state.cards):
        return tapete.Outcome(tuple(range(len(state.cards))), "all_right")
    return tapete.Outcome.all_lose("one_wrong")


def view(state, seat):
    cards = (None if seat in (None, holder) else card for holder, card in enumerate(state.cards))
    return Table(tuple(cards), state.guesses)


GAME = tapete.Game(
    id="frente",
    name="Frente",
    seats=(2, 3, 4),
    teams=lambda seats: [0] * seats,
    table_type=Table,
    move_types=(Guess,),
    event_types=(Dealt, Guessed),
    empty=lambda options, seats: State((0,) * seats),
    set_up=set_up,
    decide=lambda draft, seat, move: draft.emit(Guessed(seat, move.highest)),
    evolve=evolve,
    awaiting=lambda state: (len(state.guesses),),
    legal_moves=lambda state, seat: [Guess(False), Guess(True)],
    outcome=outcome,
    view=view,
)
