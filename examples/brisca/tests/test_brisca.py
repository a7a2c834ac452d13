from itertools import pairwise
from random import Random

import pytest

from tapete import Chance, Draft, IllegalMove, InvalidInput, OfflineMatch, Outcome, check_game
from tapete_brisca import BRISCA
from tapete_brisca.cards import DECK, Card, best, points
from tapete_brisca.rules import Play, State

SUITS = {"o": "oros", "c": "copas", "e": "espadas", "b": "bastos"}


def cards(text):
    """`1o 12b` is the ace of oros and the king of bastos."""
    return tuple(Card(SUITS[each[-1]], int(each[:-1])) for each in text.split())


def after(played, *hands, stock="", scores=None):
    """Oros are trumps, and seat 0 leads."""
    state = State(tuple(map(cards, hands)), scores or (0,) * len(hands), cards(stock), *cards("2o"))
    draft = Draft(state, BRISCA.evolve, Chance(b"", (), 0))
    for card in cards(played):
        BRISCA.decide(draft, *BRISCA.awaiting(draft.state), Play(card))
    return draft.state


@pytest.mark.parametrize("seats", [2, 4])
def test_it_passes_the_check(seats):
    check_game(BRISCA, seats=seats, matches=6)


def test_two_play_alone_or_four_in_teams_with_partners_opposite():
    def teams(seats):
        return [seat["team"] for seat in OfflineMatch(BRISCA, seats=seats).view(None)["seats"]]

    assert (teams(2), teams(4)) == ([None, None], [0, 1, 0, 1])
    with pytest.raises(InvalidInput, match="one of 2, 4"):
        teams(3)


def test_the_deck_has_forty_cards_with_no_eights_or_nines():
    assert len(set(DECK)) == 40
    assert {card.rank for card in DECK} == {1, 2, 3, 4, 5, 6, 7, 10, 11, 12}


def test_ace_three_king_knight_and_jack_are_worth_11_10_4_3_and_2_of_120_points():
    assert [points([card]) for card in cards("1c 3c 12c 11c 10c 7c")] == [11, 10, 4, 3, 2, 0]
    assert points(DECK) == 120


def test_a_suit_runs_ace_three_king_knight_jack_and_then_seven_down_to_two():
    for higher, lower in pairwise(cards("1c 3c 12c 11c 10c 7c 6c 5c 4c 2c")):
        assert best([lower, higher], "oros") == best([higher, lower], "oros") == higher


@pytest.mark.parametrize(("seats", "stock"), [(2, 34), (4, 28)])
def test_each_seat_gets_three_cards_and_one_of_the_rest_is_turned_up(seats, stock):
    tables = [OfflineMatch(BRISCA, seats=seats).view(seat)["table"] for seat in range(seats)]

    for table in tables:
        assert (len(table["hand"]), table["stock"], table["trump"]) == (
            3,
            stock,
            tables[0]["trump"],
        )
        assert table["trump"] not in table["hand"]


def test_chance_picks_who_leads():
    leaders = {OfflineMatch(BRISCA, seats=4, seed=seed).awaiting for seed in range(30)}

    assert leaders == {(0,), (1,), (2,), (3,)}


def test_nobody_has_to_follow_suit():
    state = after("5c", "5c", "1c 4o 7b")

    assert BRISCA.legal_moves(state, 1) == [Play(card) for card in cards("1c 4o 7b")]


def test_only_a_card_in_the_hand_can_be_played():
    with pytest.raises(IllegalMove, match="do not hold"):
        after("1o", "5c", "1o")


def test_the_lowest_trump_takes_the_highest_card_of_another_suit():
    assert after("1c 2o", "1c", "2o").scores == (0, 11)


def test_the_highest_trump_takes_the_trick():
    assert after("1c 4o 3o 12o", "1c", "4o", "3o", "12o").leader == 2


def test_with_no_trump_the_highest_card_of_the_suit_led_takes_the_trick():
    assert after("2c 1b 4c 3e", "2c", "1b", "4c", "3e").leader == 2


def test_the_winner_draws_first_and_leads_and_the_turned_up_card_is_drawn_last():
    state = after("4c 5c", "4c", "5c", stock="7e 2o")

    assert state.hands == (cards("2o"), cards("7e"))
    assert BRISCA.awaiting(state) == (1,)


def test_play_goes_on_past_sixty_and_past_the_stock_until_the_hands_are_empty():
    assert BRISCA.outcome(after("1c 5c", "1c 4b", "5c 2b", scores=(70, 39))) is None


def test_more_than_sixty_points_win():
    state = after("10c 5c", "10c", "5c", scores=(59, 59))

    assert BRISCA.outcome(state) == Outcome((0,), "points", (61, 59), (1, 2))


def test_sixty_each_is_a_draw():
    state = after("10c 5c", "10c", "5c", scores=(58, 60))

    assert BRISCA.outcome(state) == Outcome((), "points", (60, 60), (1, 1))


def test_partners_score_and_win_together():
    state = after("2c 4c 1c 5c", "2c", "4c", "1c", "5c", scores=(60, 49, 60, 49))

    assert BRISCA.outcome(state) == Outcome((0, 2), "points", (71, 49, 71, 49), (1, 2, 1, 2))


def test_a_resignation_gives_the_match_to_the_other_side():
    match = OfflineMatch(BRISCA, seats=4)

    match.step(2, {"type": "resign"})

    assert match.result["winners"] == [1, 3]


def test_the_hard_bot_beats_the_easy_one():
    random, won = Random(0), 0
    for seed in range(60):
        match = OfflineMatch(BRISCA, seed=seed)
        while not match.result:
            (seat,) = match.awaiting
            match.step(seat, match.bot_move(seat, ("hard", "easy")[seat], random))
        won += match.result["winners"] == [0]

    assert won >= 40
