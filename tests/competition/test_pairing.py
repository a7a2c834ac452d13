import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from domain.refusals import Code, Refusal
from domain.tournament import decide, points
from tests.competition.playing import Paper
from tests.support.tools import ROOT, environment

SWISS = [(4, 2, 3), (5, 2, 3), (16, 2, 8), (9, 3, 4), (64, 4, 6)]


def played(paper):
    """The last state, and each round's pairing. Results are random."""
    chance, rounds = Random(len(paper.state.entrants)), []
    for paired in paper.start().rounds():
        rounds.append(paired)
        for each in paired.meetings:
            paper.finish(each, [chance.randint(1, 3) for _ in each.entrants])
    return paper.state, rounds


def meetings(rounds):
    tables = [sorted(each.entrants) for paired in rounds for each in paired.meetings]
    return Counter(pair for table in tables for pair in combinations(table, 2))


def seats_had(rounds):
    """For each entrant, how often it has had each seat."""
    tables = [each.entrants for paired in rounds for each in paired.meetings]
    had = Counter(each for table in tables for each in enumerate(table))
    entrants, seats = {number for _, number in had}, range(len(tables[0]))
    return [[had[seat, number] for seat in seats] for number in entrants]


def all_play_or_have_a_bye(paired, count):
    seated = [number for each in paired.meetings for number in each.entrants]
    return sorted([*seated, *paired.byes]) == list(range(count))


def total(state):
    return sum(Fraction(*each.points) for each in state.entrants)


@pytest.mark.slow
def test_a_round_robin_meets_each_pair_once():
    for count in range(2, 65):
        state, rounds = played(Paper(count, "round_robin"))
        assert all(all_play_or_have_a_bye(each, count) for each in rounds)
        assert meetings(rounds) == Counter(combinations(range(count), 2))
        assert total(state) == count * (count - 1) // 2
        assert {abs(first - second) for first, second in seats_had(rounds)} == {(count - 1) % 2}


@pytest.mark.parametrize("seats", range(2, 7))
@pytest.mark.slow
def test_swiss_rounds_seat_everyone_share_out_byes_and_add_up(seats):
    for count in range(seats, 65):
        state, rounds = played(Paper(count, seats=seats, rounds=3))
        assert len(rounds) == 3 and all(all_play_or_have_a_bye(each, count) for each in rounds)
        assert {len(each.entrants) for paired in rounds for each in paired.meetings} == {seats}
        assert total(state) == 3 * (Fraction(seats, 2) * (count // seats) + count % seats)
        byes = [each.byes for each in state.entrants]
        assert max(byes) - min(byes) <= 1


@pytest.mark.parametrize(("count", "seats", "rounds"), SWISS)
def test_swiss_pairing_avoids_repeats_and_is_always_the_same(count, seats, rounds):
    one, other = (played(Paper(count, seats=seats, rounds=rounds)) for _ in range(2))
    assert set(meetings(one[1]).values()) == {1}
    assert one == other


@pytest.mark.parametrize("seats", range(2, 7))
def test_those_who_always_meet_have_every_seat_in_turn(seats):
    _, rounds = played(Paper(seats, seats=seats, rounds=2 * seats))

    assert seats_had(rounds) == [[2] * seats] * seats


def test_a_long_swiss_shares_out_its_seats_and_breaks_its_ties():
    paper = Paper(60, rounds=14)

    _, rounds = played(paper)

    assert max(abs(first - second) for first, second in seats_had(rounds)) <= 2
    assert len({each.rank for each in paper.places.values()}) >= 56


def every_pairing():
    swiss = [Paper(count, seats=seats, rounds=rounds) for count, seats, rounds in SWISS]
    return repr([played(each)[1] for each in [*swiss, Paper(7, "round_robin")]])


@pytest.mark.slow
@pytest.mark.parametrize("hash_seed", [1, 2])
def test_every_process_pairs_alike_however_it_hashes(hash_seed):
    program = "from tests.competition.test_pairing import every_pairing; print(every_pairing())"
    env = environment(PYTHONHASHSEED=hash_seed)

    printed = subprocess.check_output([sys.executable, "-c", program], env=env, cwd=ROOT, text=True)

    assert printed.strip() == every_pairing()


def test_partners_are_not_rivals_and_a_tie_counts_half():
    assert points.for_ranks([1, 2, 1, 2], [0, 1, 0, 1]) == [1, 0, 1, 0]
    assert points.for_ranks([1, 2, 2], [None] * 3) == [1, 0.25, 0.25]


def test_a_tournament_takes_256_entrants():
    with pytest.raises(Refusal) as refused:
        Paper(256).do(decide.enter, "one more")
    assert refused.value.code == Code.TOURNAMENT_FULL
