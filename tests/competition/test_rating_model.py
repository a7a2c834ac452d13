from itertools import combinations, product
from random import Random

import pytest
from openskill.models import PlackettLuce

from domain.ratings import SIGMAS, Placing, Skill, rate
from examples import ratings as example


def splits(count):
    """Every way to cut a row of so many into runs, as the number of each one's run."""
    for cuts in product((0, 1), repeat=count - 1):
        yield [sum(cuts[:place]) for place in range(count)]


def tables(seats):
    """Every pattern of teams and ranks. The order of the seats is shuffled."""
    random = Random(seats)
    for sides in splits(seats):
        for ranks in splits(sides[-1] + 1):
            table = [Placing(str(seat), side, ranks[side] + 1) for seat, side in enumerate(sides)]
            yield random.sample(table, seats)


@pytest.mark.parametrize("start", [None, Skill(31.5, 2.25, 40)], ids=["newcomers", "veterans"])
@pytest.mark.slow
@pytest.mark.parametrize("seats", range(2, 9))
def test_among_equals_a_better_rank_gains_more_and_equal_ranks_the_same(seats, start):
    for table in tables(seats):
        after = rate({each.player_id: start for each in table if start}, table)
        rating = {name: each.mu - SIGMAS * each.sigma for name, each in after.items()}
        for better, worse in combinations(sorted(table, key=lambda each: each.rank), 2):
            difference = rating[better.player_id] - rating[worse.player_id]
            assert difference > 1e-3 if better.rank < worse.rank else abs(difference) < 1e-9, table


@pytest.mark.parametrize("ranks", [(1, 2), (2, 1), (1, 1)])
@pytest.mark.parametrize("partners", [1, 2])
def test_two_equal_sides_get_exactly_what_the_library_gives(ranks, partners):
    model, random = PlackettLuce(), Random(0)
    table = [Placing(f"{side}{n}", side, ranks[side]) for side in (0, 1) for n in range(partners)]
    before = {it.player_id: Skill(random.uniform(10, 40), random.uniform(1, 8), 3) for it in table}
    players = [model.rating(*each[:2]) for each in before.values()]

    first, second = model.rate([players[:partners], players[partners:]], list(ranks))

    assert list(rate(before, table).values()) == [(it.mu, it.sigma, 4) for it in first + second]


def test_ratings_match_the_example_that_the_library_publishes():
    after = rate({}, [Placing(*each) for each in zip("axby", [0, 1] * 2, [1, 2] * 2, strict=True)])
    assert after["a"] == after["b"] == pytest.approx((26.964294621803063, 8.177962604389991, 1))
    assert after["x"] == after["y"] == pytest.approx((23.035705378196937, 8.177962604389991, 1))


@pytest.mark.parametrize("ranks", [(1, 1), (1, 1, 1), (1, 2, 2, 2), (2, 1, 2, 3), (2, 1, 1, 3, 3)])
def test_a_tie_leaves_equals_equal(ranks):
    after = rate({}, [Placing(str(seat), seat, rank) for seat, rank in enumerate(ranks)])
    for seat, rank in enumerate(ranks):
        assert after[str(seat)] == pytest.approx(after[str(ranks.index(rank))], abs=1e-12)
    if len(set(ranks)) == 1:
        assert after["0"].mu == pytest.approx(25)


def test_the_example_rates_every_pattern_as_the_server_does(monkeypatch, capsys):
    played, skills = [table for seats in (2, 3, 5) for table in tables(seats)], {}
    counting = {"game": "g", "rated": True, "voided": False, "status": "finished"}
    matches = [
        counting
        | {"seats": [{"team": each.side, "player_id": each.player_id} for each in table]}
        | {"result": {"ranks": [each.rank for each in table]}}
        for table in played
    ]
    monkeypatch.setattr(example, "ended_matches", lambda _: matches)

    example.main("")

    for table in played:
        skills |= rate(skills, table)
    printed = map(str.split, capsys.readouterr().out.splitlines())
    assert {name: (float(mu), float(sigma)) for _, name, _, mu, sigma in printed} == {
        name: each[:2] for name, each in skills.items()
    }
