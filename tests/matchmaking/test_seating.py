from datetime import UTC, datetime, timedelta
from itertools import combinations
from random import Random

from app.features.seeks.seating import Waiting, seat

START = datetime(2030, 1, 1, tzinfo=UTC)


def seated(seats, ratings=None, seconds=0, **bots_after):
    """The keywords are the players, in the order in which they came."""
    queue = [
        Waiting(START + timedelta(milliseconds=place), name, name, after)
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
