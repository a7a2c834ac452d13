"""The course of a match: the deal, drawing, passing the turn, resigning and the end."""

from domain.games.plaga import events
from domain.games.plaga.cards import ALL_CARDS, CROPS_TO_HARVEST, HAND_SIZE, in_order
from domain.games.plaga.gardens import healthy_crops
from domain.games.plaga.state import PlagaDraft, State


def set_up(draft: PlagaDraft) -> None:
    seats = len(draft.state.hands)
    draft.emit(events.PlagaTableLaid(seats, len(ALL_CARDS), draft.chance.shuffle(ALL_CARDS)))
    for seat in range(seats):
        draw(draft, seat, HAND_SIZE)
    start_turn(draft, draft.chance.below(seats))


def start_turn(draft: PlagaDraft, seat: int) -> None:
    draft.emit(events.TurnStarted(seat))
    crops = healthy_crops(draft.state.gardens[seat])
    if len(crops) >= CROPS_TO_HARVEST:
        draft.emit(events.CropsHarvested(seat, tuple(crops)))
    elif not draft.state.hands[seat]:
        # This cannot go round for ever: tricks stay in no garden, so someone holds or draws one.
        end_turn(draft, seat)


def end_turn(draft: PlagaDraft, seat: int) -> None:
    draw(draft, seat, HAND_SIZE - len(draft.state.hands[seat]))
    start_turn(draft, draft.state.rivals(seat)[0])


def draw(draft: PlagaDraft, seat: int, count: int) -> None:
    while count > 0 and (draft.state.deck or draft.state.compost):
        if not draft.state.deck:
            order = draft.chance.shuffle(draft.state.compost)
            draft.emit(events.CompostReshuffled(len(order), order))
        deck, hand = draft.state.deck, draft.state.hands[seat]
        cards = in_order(deck[:count])
        drawn = len(cards)
        draft.emit(events.CardsDrawn(seat, drawn, cards, len(hand) + drawn, len(deck) - drawn))
        count -= drawn


def resign(draft: PlagaDraft, seat: int) -> None:
    state = draft.state
    grown = [card for plot in state.gardens[seat] for card in (plot.crop, *plot.covering)]
    draft.emit(events.GardenAbandoned(seat, in_order((*state.hands[seat], *grown))))
    rivals = state.rivals(seat)
    if state.turn == seat and len(rivals) > 1:
        start_turn(draft, rivals[0])


def stop(draft: PlagaDraft) -> None:
    draft.emit(events.PlagaPlayStopped())


def awaiting(state: State) -> tuple[int, ...]:
    return () if state.turn is None else (state.turn,)
