from random import Random

import pytest

from tapete import Chance, Draft, IllegalMove, OfflineMatch, check_game
from tapete_mentiroso import MENTIROSO
from tapete_mentiroso.rules import Believe, Call, Card, Lay, State

SUITS = {"o": "oros", "c": "copas", "e": "espadas", "b": "bastos"}


def cards(text):
    """`1o 12b` is the ace of oros and the king of bastos."""
    return tuple(sorted(Card(int(each[:-1]), SUITS[each[-1]]) for each in text.split()))


def after(hands, *moves):
    """Seat 0 leads. Each move comes after its seat."""
    draft = Draft(State(tuple(map(cards, hands))), MENTIROSO.evolve, Chance(b"", (), 0))
    for seat, move in zip(moves[::2], moves[1::2], strict=True):
        assert seat in MENTIROSO.awaiting(draft.state)
        MENTIROSO.decide(draft, seat, move)
    return draft.state


HANDS = ("1o 1c 5o", "1e 2o 6o", "3o 4o 7o")
ACES = (0, Lay(cards("1o 1c"), 1))
BELIEVED = (*ACES, 2, Believe(), 1, Believe())


@pytest.mark.parametrize("seats", [2, 5])
def test_it_passes_the_check(seats):
    check_game(MENTIROSO, seats=seats, matches=2)


def test_the_whole_deck_is_dealt_but_for_any_four_of_a_kind():
    for seed in range(20):
        table = OfflineMatch(MENTIROSO, seats=3, seed=seed).view(None)["table"]

        assert sum(table["held"]) + 4 * len(table["out"]) == 40


def test_all_the_others_have_ten_seconds_to_answer_a_claim():
    state = after(HANDS, *ACES)

    assert (MENTIROSO.awaiting(state), MENTIROSO.window(state)) == ((1, 2), 10)
    assert MENTIROSO.timeout_move(state, 1, Chance(b"", (), 0)) == Believe()


def test_once_all_believe_the_next_seat_must_claim_the_same_rank():
    state = after(HANDS, *BELIEVED)

    assert (MENTIROSO.awaiting(state), MENTIROSO.window(state)) == ((1,), None)
    with pytest.raises(IllegalMove, match="pile's rank"):
        after(HANDS, *BELIEVED, 1, Lay(cards("2o"), 2))


@pytest.mark.parametrize("laid", ["", "2o", "1o 1o", "1o 1c 5o 7c"])
def test_one_to_three_cards_are_laid_and_each_from_the_hand(laid):
    with pytest.raises(IllegalMove):
        after(("1o 1c 5o 7c", "2o"), 0, Lay(cards(laid), 1))


def test_a_liar_takes_the_whole_pile_and_the_caller_leads():
    state = after(HANDS, *BELIEVED, 1, Lay(cards("1e 2o"), 1), 0, Call())

    assert state.hands[1] == cards("1o 1c 1e 2o 6o")
    assert (state.turn, state.rank, state.pile) == (0, None, ())


def test_a_caller_who_is_wrong_takes_it_and_the_claimant_leads():
    state = after(HANDS, *ACES, 2, Call())

    assert (state.hands[2], state.turn) == (cards("1o 1c 3o 4o 7o"), 0)


def test_four_of_a_kind_are_put_away_and_cannot_be_claimed_again():
    hands, called = ("1o 1c 5o", "1e 1b 6o"), (*ACES, 1, Call())

    assert after(hands, *called).hands[1] == cards("6o")
    with pytest.raises(IllegalMove):
        after(hands, *called, 0, Lay(cards("5o"), 1))


@pytest.mark.parametrize(
    ("rank", "answer", "winners"), [(1, Call(), (0,)), (2, Believe(), (0,)), (2, Call(), None)]
)
def test_the_last_cards_win_only_once_their_claim_has_stood(rank, answer, winners):
    hands, laid = ("1o", "5o 6o"), (0, Lay(cards("1o"), rank))
    outcome = MENTIROSO.outcome(after(hands, *laid, 1, answer))

    assert MENTIROSO.outcome(after(hands, *laid)) is None
    assert (outcome and outcome.winners) == winners


def test_the_hard_bot_beats_the_easy_one():
    random, won = Random(0), 0
    for seed in range(40):
        match = OfflineMatch(MENTIROSO, seed=seed)
        while not match.result:
            (seat,) = match.awaiting
            match.step(seat, match.bot_move(seat, ("hard", "easy")[seat], random))
        won += match.result["winners"] == [0]

    assert won >= 28
