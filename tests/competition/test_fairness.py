"""What must hold of any tournament, whoever stays away, withdraws, returns or is banned."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from domain.refusals import Code, Refusal
from domain.tournament import decide
from domain.tournament.events import MatchScored, RoundPaired
from tests.competition.playing import Paper

SEEDS = range(60)


def play(seed, format, seats=2, shirks=lambda round: False):
    """All but entrant 0 come and go at random. It misses what it `shirks`, and then returns.

    Each chance follows from its round and entrant alone, so that two runs can be compared.
    """

    def roll(*about):
        return Random(f"{seed} {about}").random()

    count = Random(seed).randint(seats + 1, 10)
    paper = Paper(count, format, seats, 5 if format == "swiss" else None).start()
    for paired in paper.rounds():
        now = paired.round
        for meeting in paired.meetings:
            table = meeting.entrants
            if absent := [it for it in table if (roll(now, it) < 0.1 if it else shirks(now))]:
                paper.expire(meeting, absent)
            else:
                paper.finish(meeting, [1 + int(3 * roll("rank", now, it)) for it in table])
        paper.do(decide.enter, "0")
        for number in range(1, count):
            if (fate := roll("fate", now, number)) < 0.02:
                paper.do(decide.ban, str(number))
            elif fate < 0.08:
                paper.do(decide.withdraw, str(number))
            elif fate < 0.5 and not paper.state.entrants[number].disqualified:
                paper.do(decide.enter, str(number))
    return paper


def forfeits_of(paper):
    return [each for event in paper.log for each in getattr(event, "forfeits", ()) or ()]


def test_nobody_gains_in_a_round_robin_by_staying_away():
    for seed in SEEDS:
        faithful = play(seed, "round_robin").places[0]
        for missed in range(1, 5):
            shirker = play(seed, "round_robin", shirks=missed.__eq__).places[0]

            assert shirker.points <= faithful.points, (seed, missed)


@pytest.mark.parametrize("seats", [2, 3])
def test_whoever_never_comes_to_a_swiss_gets_nothing_and_holds_up_one_round(seats):
    for count in range(seats + 1, 10):
        for absentee in range(count):
            paper = Paper(count, seats=seats, rounds=4).start()
            for paired in paper.rounds():
                for meeting in paired.meetings:
                    if absentee in meeting.entrants:
                        paper.expire(meeting, [absentee])
                    else:
                        paper.finish(meeting, range(1, seats + 1))

            place = paper.places[absentee]
            assert (place.points, place.byes, place.played, place.withdrawn) == (0, 0, 1, True)


def test_a_withdrawal_is_worth_the_same_to_every_rival_in_a_round_robin():
    for count in range(3, 9):
        for leaver in range(count):
            paper = Paper(count, "round_robin").start()
            for paired in paper.rounds():
                paper.do(decide.withdraw, str(leaver))
                for meeting in paired.meetings:
                    paper.finish(meeting, [1 + (each == leaver) for each in meeting.entrants])

            *rivals, last = paper.places.values()
            assert {(each.rank, each.points) for each in rivals} == {(1, 1 + (count - 2) / 2)}
            assert (last.player_id, last.points) == (str(leaver), 0)


def test_no_pair_of_a_round_robin_counts_twice_and_those_who_stay_meet_all():
    for seed in SEEDS:
        paper = play(seed, "round_robin")
        tables = [it.meeting.entrants for it in paper.log if isinstance(it, MatchScored)]
        tables += [(each.winner, each.absent) for each in forfeits_of(paper)]
        pairs = Counter(map(frozenset, tables))

        assert set(pairs.values()) == {1}
        assert sum(0 in each for each in pairs) == len(paper.state.entrants) - 1


@pytest.mark.parametrize(("format", "seats"), [("round_robin", 2), ("swiss", 2), ("swiss", 3)])
def test_every_point_is_of_a_match_a_bye_or_a_forfeit_and_the_banned_are_last(format, seats):
    for seed in SEEDS:
        paper = play(seed, format, seats)
        traced = Counter(each.winner for each in forfeits_of(paper))
        for scored in (each for each in paper.log if isinstance(each, MatchScored)):
            for number, share in zip(scored.meeting.entrants, scored.points, strict=True):
                traced[number] += Fraction(*share)

        for number, place in paper.places.items():
            assert place.points == float(traced[number] + place.byes * (format == "swiss"))
        merits = [(it.disqualified, -it.points, -it.tiebreak) for it in paper.places.values()]
        assert merits == sorted(merits)


def test_no_swiss_table_could_share_its_two_seats_more_evenly():
    for seed in SEEDS:
        lead = Counter()
        for paired in (it for it in play(seed, "swiss").log if isinstance(it, RoundPaired)):
            for first, second in (each.entrants for each in paired.meetings):
                assert lead[first] <= lead[second]
                lead.update({first: 1, second: -1})


def test_the_last_one_left_in_a_round_robin_gets_every_forfeit_at_once():
    paper = Paper(6, "round_robin").start()

    for paired in paper.rounds():
        for meeting in paired.meetings:
            paper.expire(meeting, set(meeting.entrants) - {2})

    assert (paper.state.round, paper.places[2].points) == (1, 5)


def test_only_one_who_left_by_itself_can_return_and_not_to_version_1():
    paper, old = Paper(4).start(), Paper(4, version=1).start()
    paper.do(decide.withdraw, "0")
    paper.do(decide.expel, "0", None)
    paper.do(decide.ban, "1")
    old.do(decide.withdraw, "0")

    for its, player, code in (
        (paper, "0", Code.BARRED),
        (paper, "1", Code.BARRED),
        (paper, "a stranger", Code.TOURNAMENT_STARTED),
        (old, "0", Code.TOURNAMENT_STARTED),
    ):
        with pytest.raises(Refusal) as refused:
            its.do(decide.enter, player)
        assert refused.value.code == code
