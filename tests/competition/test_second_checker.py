"""The rules as written, in `second_checker.py`, pair and rank as the server does."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from msgspec import to_builtins
from msgspec.structs import astuple

from domain.record.tournaments import TournamentAudit
from domain.tournament import decide
from domain.tournament.events import KNOWN_TOURNAMENT_VERSIONS
from tests.competition import second_checker
from tests.competition.playing import Paper

every_version = pytest.mark.parametrize("version", KNOWN_TOURNAMENT_VERSIONS)


def play_both(seed, count, format, seats, rounds, version, mishaps=0.15):
    """Plays one tournament in both, comparing each round. Gives what came up in it."""
    chance = Random(seed)
    second = second_checker.Tournament(count, format, seats, rounds, version)
    paper = Paper(count, format, seats, rounds, version).start()
    assert paper.state.rounds == second.rounds

    for paired in paper.rounds():
        assert not second.must_end
        tables = [each.entrants for each in paired.meetings]
        assert (tables, list(paired.byes), forfeits_in(paired)) == second.pair()
        for meeting in paired.meetings:
            score_both(paper, second, meeting, chance, mishaps)
        while chance.random() < 2 * mishaps:
            befall_both(paper, second, chance.randrange(count), chance)
        assert standings(paper) == second.standings()

    assert second.must_end and paper.state.status == "finished"
    assert (forfeits_in(paper.log[-1]), standings(paper)) == (second.finish(), second.standings())
    assert audited(paper) == paper.state
    return second.ways + Counter(to_builtins(each)["type"] for each in paper.log)


def forfeits_in(event):
    return [astuple(each) for each in event.forfeits or ()]


def score_both(paper, second, meeting, chance, mishaps):
    table = meeting.entrants
    if absent := [each for each in table if chance.random() < mishaps / 2]:
        won, scored = [Fraction(it not in absent) for it in table], paper.expire(meeting, absent)
        second.score(table, won, absent)
    else:
        ranks = [chance.randint(1, 3) for _ in table]
        teams = (0, 1, 0, 1) if len(table) == 4 and chance.random() < 0.5 else ()
        won = second_checker.points_for(ranks, teams or [None] * len(table))
        scored = paper.finish(meeting, ranks, teams)
        second.score(table, won, teams=teams)
    if chance.random() < mishaps:
        second.annul(table, won)
        paper.record(decide.annul(scored))


def befall_both(paper, second, entrant, chance):
    if entrant in second.disqualified:
        paper.do(decide.lift_ban, str(entrant))
        second.disqualified.remove(entrant)
    elif entrant in second.withdrawn and second.version > 1:
        paper.do(decide.enter, str(entrant))
        second.withdrawn.remove(entrant)
    else:
        rule = chance.choice([decide.withdraw, decide.ban])
        paper.do(rule, str(entrant))
        second.withdrawn.add(entrant)
        second.disqualified.update([entrant] * (rule is decide.ban and second.version > 1))


def standings(paper):
    return [
        (number, each.rank, each.points, each.played, each.byes, each.tiebreak)
        for number, each in paper.places.items()
    ]


def audited(paper):
    """The state that the archive comes to. It has none of the matches, and says so."""
    audit = TournamentAudit("cup", {}.get)
    for version, event in enumerate(paper.log, 1):
        assert all("is missing" in each.detail for each in audit.read(version, to_builtins(event)))
    return audit.state


@every_version
def test_round_robins_agree(version):
    ways = Counter()

    for count in range(2, 12):
        for seed in range(6):
            ways += play_both(seed, count, "round_robin", 2, None, version)

    assert (ways.keys() >= {"returned", "disqualified", "reinstated"}) == (version > 1)


@every_version
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_swiss_tournaments_agree_however_their_tables_are_found(seats, version):
    ways = Counter()

    for seed in range(40):
        chance = Random(f"{seats} {seed}")
        count = chance.randint(seats, 10 + 2 * seats)
        rounds = chance.choice([None, count // (seats - 1), count // (seats - 1) + 2])
        ways += play_both(seed, count, "swiss", seats, rounds, version, chance.choice([0, 0.15]))

    assert ways.keys() >= {"filled", "swapped", "found", "hopeless"}


def test_they_agree_on_a_table_of_over_six():
    assert play_both(0, 8, "swiss", 8, 3, 2, mishaps=0)["round_paired"] == 3


@pytest.mark.parametrize(("seed", "version"), [(0, 1), (1, 2)])
def test_they_agree_when_the_search_gives_up(seed, version):
    assert play_both(seed, 39, "swiss", 4, 10, version, mishaps=0)["gave up"]
