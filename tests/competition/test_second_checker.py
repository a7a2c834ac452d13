"""The rules as written, in `second_checker.py`, pair and rank as the server does."""

from collections import Counter
from functools import reduce
from random import Random

import pytest

from domain.tournament import decide, pairing, points
from domain.tournament.state import evolve
from tests.competition import second_checker
from tests.competition.test_pairing import opened


def play_both(seed, count, format, seats, rounds, mishaps=0.15):
    """Plays one tournament in both, comparing each round. Gives how its rounds were paired."""
    chance = Random(seed)
    second = second_checker.Tournament(count, format, seats, rounds)
    state = opened(count, format, seats, rounds)
    state = reduce(evolve, decide.start(state, None), state)
    assert state.rounds == second.rounds

    while not second.must_end:
        [paired] = next_round(state)
        state = evolve(state, paired)
        tables = [each.entrants for each in paired.meetings]
        assert (tables, list(paired.byes)) == second.pair()
        for meeting in paired.meetings:
            state = score_both(state, second, meeting, chance, annul=chance.random() < mishaps)
        if chance.random() < mishaps:
            leaver = chance.choice(second.order())
            second.withdrawn.add(leaver)
            state = reduce(evolve, decide.withdraw(state, str(leaver)), state)
        assert standings(state) == second.standings()

    assert reduce(evolve, next_round(state), state).status == "finished"
    return second.ways


def next_round(state):
    *_, tables = pairing.pair(state)
    return decide.next_round(state, tables, "{} {}".format)


def score_both(state, second, meeting, chance, annul):
    seats = len(meeting.entrants)
    ranks = [chance.randint(1, 3) for _ in range(seats)]
    teams = [0, 1, 0, 1] if seats == 4 and chance.random() < 0.5 else [None] * seats
    won = second_checker.points_for(ranks, teams)
    second.score(meeting.entrants, won)
    events = decide.score(state, meeting.match_id, points.for_ranks(ranks, teams))
    if annul:
        second.annul(meeting.entrants, won)
        events += decide.annul(events[0])
    return reduce(evolve, events, state)


def standings(state):
    return [(int(each.player_id), each.rank, each.points, each.played) for each in state.places()]


@pytest.mark.parametrize("count", range(2, 12))
def test_round_robins_agree(count):
    for seed in range(3):
        play_both(seed, count, "round_robin", 2, None)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_swiss_tournaments_agree_however_their_tables_are_found(seats):
    ways = Counter()

    for seed in range(40):
        chance = Random(f"{seats} {seed}")
        count = chance.randint(seats, 10 + 2 * seats)
        rounds = chance.choice([None, count // (seats - 1), count // (seats - 1) + 2])
        ways += play_both(seed, count, "swiss", seats, rounds)

    assert ways.keys() >= {"filled", "swapped", "found", "hopeless"}


def test_they_agree_when_the_search_gives_up():
    assert play_both(0, 39, "swiss", 4, 9, mishaps=0)["gave up"]
