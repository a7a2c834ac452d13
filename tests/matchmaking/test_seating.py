from datetime import UTC, datetime, timedelta
from itertools import combinations
from random import Random

from app.features.seeks.seating import Waiting, seat

START = datetime(2030, 1, 1, tzinfo=UTC)


def seated(seats, ratings=None, seconds=0, blocks=(), **bots_after):
    """The keywords are the players, in the order in which they came. `ab` is a's block of b."""

    def shunned(name):
        return [other for blocker, other in blocks if blocker == name]

    queue = [
        Waiting(START + timedelta(milliseconds=place), name, name, after, shunned(name))
        for place, (name, after) in enumerate(bots_after.items())
    ]
    tables = seat(queue[::-1], seats, ratings or {}, START + timedelta(seconds=seconds))
    return ["".join(each.player_id for each in table) for table in tables]


def test_the_nearest_in_rating_meet_first_and_of_equals_the_oldest():
    waiting = dict.fromkeys("edcba")
    assert seated(2, **waiting) == ["ed", "cb"]
    assert seated(2, {"e": 40, "d": 10, "c": 21, "b": 20, "a": 5}, **waiting) == ["cb", "da"]


def test_bots_fill_a_table_when_one_has_waited_long_enough_but_only_for_those_who_asked():
    assert seated(4, seconds=9, a=10, b=None, c=60) == []
    assert seated(4, seconds=10, a=10, b=None, c=60) == ["ac"]
    assert seated(2, seconds=10, a=0, b=None) == ["ab"]


def test_each_table_is_the_closest_among_those_left_and_nobody_sits_twice():
    random = Random(1)
    for _ in range(200):
        seats = random.randint(1, 4)
        left = {name: random.randint(-5, 5) for name in "abcdefghi"[: random.randint(0, 9)]}
        for table in seated(seats, dict(left), **dict.fromkeys(left)):
            closest = min(max(each) - min(each) for each in combinations(left.values(), seats))
            ratings = [left.pop(name) for name in table]
            assert (len(ratings), max(ratings) - min(ratings)) == (seats, closest)
        assert len(left) < seats


def test_a_block_either_way_parts_two_and_holds_nobody_else_up():
    ratings = {"a": 1, "b": 2, "c": 3}
    assert (
        seated(2, blocks=["ab"], a=None, b=None) == seated(2, blocks=["ba"], a=None, b=None) == []
    )
    assert seated(2, ratings, blocks=["ab", "cb"], **dict.fromkeys("abc")) == ["ac"]
    assert seated(4, seconds=11, blocks=["ab"], a=60, b=10, c=60) == ["bc"]


def test_no_table_has_a_block_in_it_and_no_two_who_could_meet_are_left():
    random = Random(2)
    for _ in range(300):
        seats, names = random.randint(2, 4), "abcdefgh"[: random.randint(2, 8)]
        blocks = ["".join(random.sample(names, 2)) for _ in range(random.randint(0, 12))]
        ratings = {name: random.randint(-5, 5) for name in names}
        apart = [set(each) for each in blocks]

        tables = seated(seats, ratings, blocks=blocks, **dict.fromkeys(names))

        assert len({*"".join(tables)}) == seats * len(tables)
        assert not [table for table in tables for pair in apart if pair <= {*table}]
        left = {*names} - {*"".join(tables)}
        assert seats > 2 or all({*pair} in apart for pair in combinations(left, 2))
