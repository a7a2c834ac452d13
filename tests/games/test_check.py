"""`check_game` passes sound games, and names each fault that is planted in one."""

import dataclasses
import json
import random
import re
import time
from itertools import combinations
from typing import Annotated

import pytest

from domain.games import CAZADOR, PLAGA, PLAGA_1
from domain.masking import secrets_of
from tapete import (
    FRENCH,
    CheckFailed,
    Event,
    IllegalMove,
    Outcome,
    Piece,
    Zone,
    check_game,
    replace,
    secret,
)
from tests.conformance.alta import ALTA, AltaCardLaid, AltaHandDealt, AltaRule, LayCard
from tests.games import subasta
from tests.games.parejas import GAME as PAREJAS
from tests.games.tutorial import tutorial

PUJA = tutorial().GAME


def fault_in(game, **changes):
    with pytest.raises(CheckFailed) as caught:
        check_game(dataclasses.replace(game, **changes))
    assert "\n" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize("game", [PLAGA, CAZADOR, ALTA, PUJA, PAREJAS], ids=lambda game: game.id)
def test_a_sound_game_passes_at_every_number_of_seats(game):
    check_game(game, matches=5)


def test_a_game_for_one_passes():
    check_game(dataclasses.replace(PUJA, seats=(1,)))


def test_a_view_that_shows_the_top_of_the_deck_leaks():
    def view(state, seat):
        return replace(PLAGA.view(state, seat), compost=state.compost + state.deck[:1])

    assert "`view` leaks" in fault_in(PLAGA, view=view)


def test_a_view_that_shows_a_rivals_hand_leaks():
    fault = fault_in(PUJA, view=lambda state, seat: PUJA.view(state, seat and 0))

    assert "`view` leaks: seat 1 sees" in fault and "`hand`" in fault


def test_a_view_that_shows_a_choice_made_face_down_leaks():
    def view(state, seat):
        return replace(PUJA.view(state, seat), points=state.bids)

    assert "`view` leaks" in fault_in(PUJA, view=view)


@pytest.mark.parametrize(
    ("game", "field"),
    [
        (PUJA, "Dealt.cards"),
        (PUJA, "BidMade.card"),
        (PAREJAS, "Received.card"),
        (ALTA, "AltaShuffled.order"),
        (PLAGA, "CardsDrawn.cards"),
        (PLAGA, "CompostReshuffled.order"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_secret_that_is_not_marked_leaks(game, field, monkeypatch):
    def forgetful(event_type):
        return {} if event_type.__name__ == field.partition(".")[0] else secrets_of(event_type)

    monkeypatch.setattr("domain.masking.secrets_of", forgetful)

    assert fault_in(game).startswith(f"{field} leaks")


def test_a_refusal_that_tells_where_a_card_is_leaks():
    def decide(draft, seat, move):
        if move.card in draft.state.deck:
            raise IllegalMove(AltaRule.TOO_LOW)
        ALTA.decide(draft, seat, move)

    assert "`decide` leaks" in fault_in(ALTA, decide=decide)


def test_a_timeout_that_composts_the_first_card_leaks():
    assert "`timeout_move` leaks" in fault_in(PLAGA_1)


@pytest.mark.parametrize(
    "stray",
    [lambda: random.randrange(9), lambda: random.Random().randrange(9), time.perf_counter_ns],
    ids=["random", "its own generator", "the time"],
)
def test_chance_from_anywhere_but_the_draft_is_found(stray):
    def set_up(draft):
        ALTA.set_up(draft)
        draft.emit(AltaHandDealt(0, (str(stray() % 9 + 1),)))

    fault = fault_in(ALTA, set_up=set_up)

    assert fault.startswith("`set_up`") and "draft.chance" in fault


def test_a_shuffle_in_the_empty_state_is_found():
    def empty(options, seats):
        return replace(PUJA.empty(options, seats), prizes=tuple(random.sample(range(1, 99), 5)))

    assert fault_in(PUJA, empty=empty).startswith("`empty` gives another state")


def test_a_listed_move_that_is_refused_is_found():
    def legal_moves(state, seat):
        return [LayCard(card) for card in state.hands[seat]]

    fault = fault_in(ALTA, legal_moves=legal_moves)

    assert "`legal_moves` lists" in fault and "`decide` refuses it as `too_low`" in fault


def test_an_accepted_move_that_is_not_listed_is_found():
    fault = fault_in(PUJA, legal_moves=lambda state, seat: PUJA.legal_moves(state, seat)[:4])

    assert "`decide` accepts" in fault and "does not list it" in fault


def test_a_decide_that_checks_nothing_is_found():
    def decide(draft, seat, move):
        draft.emit(AltaCardLaid(seat, move.card))

    assert "`decide` accepts" in fault_in(ALTA, decide=decide)


def test_a_resigned_seat_that_is_still_awaited_is_found():
    fault = fault_in(PUJA, seats=(3,), resign=lambda draft, seat: None)

    assert "resigned but is still awaited: define `resign`" in fault


def test_an_exception_is_traced_to_the_games_own_line():
    def view(state, seat):
        return PUJA.view(state, seat + 0)

    assert fault_in(PUJA, view=view).startswith("`view` raised TypeError")
    assert "test_check.py:" in fault_in(PUJA, view=view)


def test_a_state_that_is_changed_in_place_is_found():
    def evolve(state, event):
        state.points[0] += 1
        return replace(PUJA.evolve(state, event), points=state.points)

    def empty(options, seats):
        return replace(PUJA.empty(options, seats), points=[0] * seats)

    assert "changes the state" in fault_in(PUJA, evolve=evolve, empty=empty)


class Unmaskable(Event, frozen=True, tag="puja.unmaskable"):
    card: Annotated[int, secret()]


class Untagged(Event, frozen=True):
    pass


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"outcome": lambda state: None}, "is awaited, but `legal_moves` gives it nothing"),
        ({"awaiting": lambda state: ()}, "nobody can go on"),
        ({"outcome": lambda state: Outcome((0,), "x", scores=(1,))}, "one for each seat"),
        ({"teams": lambda seats: [0] * seats}, "partner wins"),
        ({"bots": {"hard": lambda sight, random: None}}, "the hard bot answers None"),
        ({"narrate": lambda event, voice: f"{getattr(event, 'card', '')}."}, "reads a secret"),
        ({"endings": {"points": "{name} wins."}}, "other than {winners}"),
        ({"event_types": PUJA.event_types[:2]}, "RoundWon is emitted, but is not in `event_types`"),
        ({"event_types": (Unmaskable,)}, "must end in `| None`"),
        ({"event_types": (Untagged,)}, 'needs a tag such as tag="puja.untagged"'),
        ({"awaiting": lambda state: 0}, "`awaiting` gives 0: give a tuple"),
        ({"evolve": lambda state, event: None}, "`evolve` returns None for Dealt"),
        ({"describe_move": lambda *_: f"Bid {FRENCH.name('clubs', 2)}"}, "`.said_in("),
        ({"layout": lambda *_: [Zone("a", [Piece("7", moves=[7])])]}, "`moves=[Play(card)]`"),
        ({"id": "Puja!"}, "must be a letter"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_told_in_the_authors_terms(changes, fault):
    assert fault in fault_in(PUJA, **changes)


def accepting(is_let_through):
    def decide(draft, seat, move):
        (subasta.obey if is_let_through(draft.state, seat, move) else subasta.decide)(
            draft, seat, move
        )

    return decide


def any_three_of_the_hand(state, seat, move):
    is_a_pass = isinstance(move, subasta.Pass) and not all(state.chosen)
    return is_a_pass and len(move.cards) == 3 and set(move.cards) <= set(state.hands[seat])


def every_pass(state, seat):
    if all(state.chosen):
        return subasta.legal_moves(state, seat)
    return [subasta.Pass(cards) for cards in combinations(state.hands[seat], 3)]


@pytest.mark.parametrize("legal_moves", [subasta.legal_moves, every_pass], ids=["form", "list"])
def test_a_move_that_names_one_card_again_is_found(legal_moves):
    decide = accepting(any_three_of_the_hand)

    fault = fault_in(subasta.GAME, seats=(2,), decide=decide, legal_moves=legal_moves)

    cards = json.loads(re.match(r"`decide` accepts (\S+) from", fault)[1])["cards"]
    assert len(set(cards)) < len(cards) == 3


@pytest.mark.parametrize(
    "move",
    [subasta.Bid(-1), subasta.Bid(subasta.PURSE + 1), subasta.Say("a" * 33, "clubs")],
    ids=["too low", "too high", "too long"],
)
def test_a_move_just_outside_its_form_is_found(move):
    def is_on_offer(state, seat, sent):
        form = subasta.legal_moves(state, seat)[0]
        return sent == move and getattr(form, "move_type", None) is type(move)

    assert "`decide` accepts" in fault_in(subasta.GAME, decide=accepting(is_on_offer))


def refusing(is_refused):
    def decide(draft, seat, move):
        if is_refused(move):
            raise IllegalMove(subasta.Rule.NOT_NOW)
        subasta.decide(draft, seat, move)

    return decide


def test_a_forms_last_number_must_be_accepted_but_not_every_word():
    no_spaces = refusing(lambda move: not getattr(move, "word", "a").isalpha())
    check_game(dataclasses.replace(subasta.GAME, decide=no_spaces), matches=4)

    fault = fault_in(subasta.GAME, decide=refusing(lambda move: move == subasta.Bid(10_000)))
    assert "`decide` refuses it" in fault


class ShownToAName(Event, frozen=True, tag="subasta.shown"):
    viewer: str
    card: Annotated[int | None, secret("viewer")]


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"event_types": (ShownToAName,)}, "`viewer`, which is neither a seat nor a tuple"),
        ({"window": lambda state: 2.5}, "`window` gives 2.5"),
        ({"timeout_move": PUJA.timeout_move}, "`window` needs a `timeout_move`"),
        ({"pictures": None}, "names the picture 'el lote.svg'"),
        ({"layout": lambda *_: [Zone("a", [Piece("", "../subasta.py")])]}, "names the picture"),
        ({"layout": lambda *_: [Zone("a"), Zone("a")]}, "the zone 'a' twice"),
        ({"layout": lambda *_: [Zone("a", seat=9)]}, "the seat 9"),
        ({"layout": lambda *_: [Zone("a", shape="fan")]}, "one of row, hand, pile, trick"),
        ({"layout": lambda *_: [Zone("a", [FRENCH.card("oros", 1)])]}, "suits are clubs"),
        ({"outcome": lambda state: Outcome((0,), "x", lost=True)}, "all have lost"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_so_is_one_in_a_layout_a_window_or_a_secrets_seats(changes, fault):
    assert fault in fault_in(subasta.WITH_CARDS, **changes)
