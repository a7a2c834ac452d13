"""Leaks that no single view shows, each planted in a sound game, and their sound neighbours."""

import dataclasses
from functools import partial
from typing import Annotated

import pytest

from tapete import Event, Form, Some, check_game, replace, secret
from tapete_brisca import BRISCA
from tapete_mentiroso import MENTIROSO
from tests.games import frente, parejas, subasta
from tests.games.test_check import PUJA, fault_in


def telling(game, event_type, tell):
    """What changes in a game if `tell(state, seat, move)` adds events that the state ignores."""

    def decide(draft, seat, move):
        game.decide(draft, seat, move)
        for event in tell(draft.state, seat, move):
            draft.emit(event)

    return {
        "decide": decide,
        "event_types": (*game.event_types, event_type),
        "evolve": lambda state, it: state if isinstance(it, event_type) else game.evolve(state, it),
        "narrate": None,
    }


@pytest.mark.parametrize("game", [subasta.WITH_CARDS, frente.GAME], ids=lambda game: game.id)
def test_a_sound_game_with_forms_a_window_or_cards_that_face_away_passes(game):
    check_game(game, matches=12)


class Sent(Event, frozen=True, tag="parejas.sent"):
    seat: int
    giver: int
    card: Annotated[parejas.Card | None, secret("seat", "giver")]


@pytest.mark.parametrize("places", [1, 2], ids=["to a rival", "to the partner"])
def test_a_pass_that_is_told_before_its_receiver_has_chosen_leaks(places):
    def tell(state, seat, move):
        return [Sent((seat + places) % 4, seat, move.card)] * isinstance(move, parejas.Pass)

    fault = fault_in(parejas.GAME, **telling(parejas.GAME, Sent, tell))

    assert fault.startswith("Sent.card leaks") and "while it is still choosing" in fault


def test_so_does_one_that_joins_a_rivals_hand_at_once():
    def obey(draft, seat, move):
        if all(draft.state.chosen) or move not in subasta.legal_moves(draft.state, seat)[0]:
            return subasta.decide(draft, seat, move)
        draft.emit(subasta.Chosen(seat, move.cards))
        return draft.emit(subasta.Passed((seat + 1) % 3, (seat, (seat + 1) % 3), move.cards))

    assert fault_in(subasta.GAME, seats=(3,), decide=obey).startswith("Passed.cards leaks")


class DealtInSight(frente.Dealt, frozen=True, tag="frente.in_sight"):
    everyone: tuple[int, ...] = (0, 1, 2, 3)
    card: Annotated[int | None, secret("everyone")]


class DealtOpenly(frente.Dealt, frozen=True, tag="frente.openly"):
    card: int


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("dealt", [DealtInSight, DealtOpenly])
def test_an_event_that_tells_a_seat_the_card_that_faces_away_from_it_leaks(dealt, seats):
    changes = {
        "set_up": partial(frente.set_up, dealt=dealt),
        "event_types": (dealt, frente.Guessed),
    }

    assert fault_in(frente.GAME, seats=(seats,), **changes).startswith(
        f"{dealt.__name__}.card leaks"
    )


def holder_of_the_ace(state):
    ace = parejas.Card("oros", 1)
    return next((seat for seat, hand in enumerate(state.hands) if ace in hand), 0)


class Leads(Event, frozen=True, tag="parejas.leads"):
    seat: int


def led_by_the_ace(says_so):
    """Parejas with no passing, in which whoever holds a certain card plays first."""

    def set_up(draft):
        parejas.set_up(draft)
        if says_so:
            draft.emit(Leads(holder_of_the_ace(draft.state)))

    def evolve(state, event):
        state = state if isinstance(event, Leads) else parejas.evolve(state, event)
        is_dealt = isinstance(event, parejas.Dealt)
        return replace(state, received=4, turn=holder_of_the_ace(state)) if is_dealt else state

    return {"set_up": set_up, "evolve": evolve, "event_types": (*parejas.GAME.event_types, Leads)}


def test_awaiting_whoever_holds_a_card_leaks_unless_an_event_names_that_seat():
    assert fault_in(parejas.GAME, **led_by_the_ace(False)).startswith("`awaiting` leaks")
    check_game(dataclasses.replace(parejas.GAME, **led_by_the_ace(True)))


def test_a_window_for_only_those_who_hold_a_certain_card_leaks():
    def evolve(state, event):
        state = subasta.evolve(state, event)
        able = tuple(seat for seat in state.undecided if 51 in state.hands[seat])
        return replace(state, undecided=able)

    fault = fault_in(subasta.GAME, seats=(4,), evolve=evolve)

    assert fault.startswith(("`awaiting` leaks", "`window` leaks"))


@pytest.mark.parametrize("seats", [2, 3])
def test_so_does_one_that_is_skipped_with_events_when_nobody_holds_it(seats):
    def decide(draft, seat, move):
        subasta.decide(draft, seat, move)
        waiting = draft.state.undecided if isinstance(move, subasta.Say) else ()
        if not any(51 in draft.state.hands[each] for each in waiting):
            for each in waiting:
                draft.emit(subasta.Answered(each, False))

    fault = fault_in(subasta.GAME, seats=(seats,), decide=decide)

    assert fault.startswith(("`awaiting` leaks", "`window` leaks"))


def test_a_pass_that_a_third_seat_is_told_of_leaks():
    def tell(state, seat, move):
        is_done = isinstance(move, parejas.Pass) and all(state.chosen)
        return [Sent(1, 0, state.chosen[0])] * is_done

    assert fault_in(parejas.GAME, **telling(parejas.GAME, Sent, tell)).startswith("Sent.card leaks")


def test_a_window_that_is_longer_for_a_lie_leaks():
    def window(state):
        return 10 + (state.claim[0].rank != state.rank) if state.claim else None

    assert fault_in(MENTIROSO, window=window).startswith("`window` leaks")


class Noted(Event, frozen=True, tag="brisca.noted"):
    seat: int
    number: int = 0
    suits: tuple[str, ...] = ()


class Left(Event, frozen=True, tag="puja.left"):
    seat: int
    cards: tuple[int, ...]


@pytest.mark.parametrize(
    ("note", "name"),
    [
        (lambda seat, hand: [Noted(seat, sum(card.rank for card in hand))], "Noted.number"),
        (
            lambda seat, hand: [Noted(seat, any(card.rank == 1 for card in hand) + 0)],
            "Noted.number",
        ),
        (lambda seat, hand: [Noted(seat, suits=tuple(card.suit for card in hand))], "Noted.suits"),
        (lambda seat, hand: [Noted(seat) for card in hand if card.rank == 1], "Noted"),
    ],
    ids=["its sum", "whether it has an ace", "its suits", "only if it has an ace"],
)
def test_a_public_event_that_follows_from_a_hand_leaks(note, name):
    changes = telling(BRISCA, Noted, lambda state, seat, move: note(seat, state.hands[seat]))

    assert fault_in(BRISCA, **changes).startswith(f"{name} leaks: a spectator is sent")


def test_a_public_event_with_the_rest_of_a_hand_leaks():
    changes = telling(PUJA, Left, lambda state, seat, move: [Left(seat, state.hands[seat])])

    assert fault_in(PUJA, **changes).startswith("Left.cards leaks")


def test_a_timeout_that_fills_a_form_with_the_first_cards_leaks():
    def first_card(state, seat, chance):
        form = subasta.legal_moves(state, seat)[0]
        return form.example if isinstance(form, Form) else form

    assert "`timeout_move` leaks" in fault_in(subasta.GAME, timeout_move=first_card)


def test_a_form_whose_limit_follows_from_a_rivals_hand_leaks():
    def legal_moves(state, seat):
        if all(state.chosen):
            return subasta.legal_moves(state, seat)
        return [Form(subasta.Pass, cards=Some(state.hands[seat], 3, label=str(state.hands[0][0])))]

    assert "`legal_moves` leaks" in fault_in(subasta.GAME, seats=(2,), legal_moves=legal_moves)
