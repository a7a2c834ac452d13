import dataclasses
import json
from random import Random

import pytest

from tapete import GameFault, IllegalMove, InvalidInput, OfflineMatch, Outcome, Refusal
from tests.games.tutorial import tutorial
from tests.support.api import ok

PUJA = tutorial().GAME


def played_out(match, seed=0):
    random = Random(seed)
    while not match.result:
        seat = match.awaiting[0]
        match.step(seat, match.bot_move(seat, "hard", random))
    return match


def shape(document):
    return {name: shape(v) for name, v in document.items()} if type(document) is dict else None


@pytest.mark.parametrize("game", ["plaga", "cazador"])
def test_a_seed_decides_the_match(game):
    first, again, other = (played_out(OfflineMatch(game, seed=n)).view(0) for n in (1, 1, 2))

    assert first == again != other


def test_a_view_is_the_json_that_the_server_sends(api):
    ana, beto = api.players(2)
    served = ok(ana.get(f"/v1/matches/{api.started(ana, beto)['id']}", lang="es"))

    offline = OfflineMatch("plaga").view(0, "es")

    assert shape(offline) == shape(served)
    assert offline == json.loads(json.dumps(offline))


def test_a_clone_goes_its_own_way_and_meets_the_same_chance():
    match = OfflineMatch("cazador")
    before, clone = match.view(0), match.clone()

    played_out(clone)

    assert match.view(0) == before
    assert played_out(match).view(0) == clone.view(0)


@pytest.mark.parametrize(
    ("seat", "move", "refusal"),
    [
        (0, {"type": "puja.bid", "card": 99}, IllegalMove),
        (0, {"type": "puja.bid"}, InvalidInput),
        (0, {"type": "start"}, InvalidInput),
        (0, None, InvalidInput),
        (-1, {"type": "resign"}, InvalidInput),
    ],
)
def test_a_refused_move_changes_nothing(seat, move, refusal):
    match = OfflineMatch(PUJA)
    before = match.view(0)

    with pytest.raises(refusal):
        match.step(seat, move)

    assert match.view(0) == before


def test_an_unknown_game_is_refused_with_those_that_there_are():
    with pytest.raises(Refusal, match="plaga, cazador"):
        OfflineMatch("truco")


def test_a_game_that_raises_is_reported_with_its_own_error():
    with pytest.raises(GameFault) as caught:
        OfflineMatch(dataclasses.replace(PUJA, set_up=lambda draft: 1 / 0))

    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def test_by_default_a_resignation_ends_the_match_and_the_others_win():
    match = OfflineMatch(PUJA, seats=3)

    match.step(1, {"type": "resign"})

    assert (match.result["winners"], match.result["ranks"]) == ([0, 2], [1, 2, 1])


@pytest.mark.parametrize(
    ("scores", "lowest_wins", "winners", "ranks"),
    [
        ((3, 9, 3, 1), False, (1,), (2, 1, 2, 3)),
        ((3, 9, 3), True, (0, 2), (1, 2, 1)),
        ((5, 5), False, (), (1, 1)),
    ],
)
def test_scores_rank_the_seats_and_all_alike_is_a_draw(scores, lowest_wins, winners, ranks):
    outcome = Outcome.by_scores(scores, lowest_wins=lowest_wins)

    assert outcome == Outcome(winners, "points", scores, ranks)
