"""Several seats are awaited at once."""

from domain.instants import later
from domain.match import clock, waits
from domain.match.evolve import replay
from tests.domain.match.bidding import BIDS, Bid, bids_but
from tests.domain.match.given import NOON, started


def three(game=BIDS):
    return started("Beto", "Caro", game=game, turn_seconds=60)


def test_ones_move_does_not_extend_the_others_time_and_a_new_round_has_its_own():
    played, deadlines = three(), []

    for seat in (1, 0, 2):
        played.wait(10)
        played.send(seat, Bid(0))
        deadlines.append(played.match.deadline)

    assert deadlines == [later(NOON, 60), later(NOON, 60), later(NOON, 90)]
    assert list(replay(BIDS, played.log)) == played.steps


def test_all_who_are_late_time_out_at_once_in_seat_order():
    played = three()
    played.wait(10)
    played.send(1, Bid(0))
    played.wait(50)

    while played.server(lambda match, at: clock.due_act(match, played.seed, at)):
        pass

    assert [(entry.by, entry.seat, entry.at) for entry in played.log[5:]] == [
        ("server", 0, played.now),
        ("server", 2, played.now),
    ]


def test_a_seat_that_moves_and_is_awaited_again_is_not_late_with_the_others():
    played = three(bids_but(awaiting=lambda bids: (0, 1)))
    played.wait(10)
    played.send(0, Bid(0))

    played.time_out()

    assert (played.log[-1].seat, played.match.deadline) == (1, later(NOON, 70))


def test_any_version_since_a_seats_wait_began_is_current_until_it_moves():
    played = three()

    def current(seat):
        return [version for version in range(10) if waits.is_current(played.match, seat, version)]

    played.send(0, Bid(0))
    played.send(1, Bid(0))
    assert (current(0), current(2)) == ([6], [4, 5, 6])

    played.send(2, Bid(0))
    assert (current(0), current(2)) == ([7], [7])
