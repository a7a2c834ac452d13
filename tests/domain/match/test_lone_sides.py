"""Solitaires, and games that all win or lose together."""

import dataclasses

import pytest

from domain.match.commands import Resign
from domain.match.events import Result
from domain.match.views import summary
from domain.record.facts import MatchFacts
from domain.tournament.points import for_match
from tapete import Outcome, replace
from tests.clients.rebuilding import assert_rebuilds
from tests.domain.match.bidding import BIDS, Bid, bids_but
from tests.domain.match.given import started
from tests.domain.match.test_results import last_line
from tests.games import frente

ALONE = dataclasses.replace(BIDS, seats=(1,))


def played_out(*guests, **settings):
    played = started(*guests, **settings)
    while not played.match.over:
        played.send(played.awaited, Bid(2))
    assert_rebuilds(played.steps)
    return played


def test_one_seats_score_is_a_win():
    assert Outcome.by_scores((5,)) == Outcome((0,), "points", (5,), (1,))
    assert played_out(game=ALONE).match.result == Result(0, "points", (0,), (1,), (4,), draw=False)


def test_in_a_match_of_an_earlier_version_it_stays_the_draw_that_was_recorded():
    played = played_out(game=ALONE, match_version=3)

    assert played.events[-1].result == Result(None, "points", (), (1,), (4,))
    assert played.match.result.draw is True


def test_but_a_win_that_the_game_spelled_out_was_always_one():
    def outcome(state):
        return BIDS.outcome(state) and Outcome((0,), "points", (4,), (1,))

    played = played_out(game=dataclasses.replace(ALONE, outcome=outcome), match_version=3)

    assert played.match.result.winners == (0,)


def test_all_can_lose_together_which_is_no_draw_and_earns_nothing_in_a_tournament():
    game = bids_but(outcome=lambda state: BIDS.outcome(state) and Outcome.all_lose("sunk", (1, 2)))

    played = played_out("Beto", game=game)

    assert played.match.result == Result(None, "sunk", (), (1, 1), (1, 2), draw=False)
    assert last_line(played) == "The match is lost (sunk)."
    assert for_match(MatchFacts(summary(played.match), "", (), None, (), None)).points == [0, 0]


@pytest.mark.parametrize(("version", "reason"), [(3, "last_standing"), (4, "resignation")])
@pytest.mark.parametrize(("game", "guests"), [(ALONE, ()), (frente.GAME, ("Beto",))])
def test_the_only_side_loses_by_resigning(game, guests, version, reason):
    played = started(*guests, game=game, match_version=version)

    played.send(0, Resign())

    result = played.match.result
    assert (result.winners, result.draw, result.reason) == ((), False, reason)
    assert_rebuilds(played.steps)


def test_the_only_team_plays_on_without_a_seat_if_the_game_lets_it():
    game = dataclasses.replace(frente.GAME, resign=lambda draft, seat: None)
    played = started("Beto", game=game)

    played.send(1, Resign())
    assert not played.match.over
    played.send(0, Resign())

    assert replace(played.match.result, ranks=None) == Result(
        None, "resignation", (), None, None, False
    )
