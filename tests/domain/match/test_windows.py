"""A wait that lapses at no cost."""

import dataclasses

import pytest
from msgspec.structs import replace

from domain.instants import later
from domain.match import waits
from domain.match.entries import Act
from domain.match.events import SeatTimedOut
from domain.match.views import legal_moves, view
from domain.refusals import IllegalMove
from tapete_mentiroso import MENTIROSO
from tapete_mentiroso.rules import Believe, Call
from tests.clients.rebuilding import assert_rebuilds
from tests.domain.match.given import started


def claimed(game=MENTIROSO, **settings):
    played = started("Beto", "Caro", game=game, **settings)
    played.move()
    return played


@pytest.mark.parametrize("turn_seconds", [None, 2, 86_400])
def test_it_lapses_into_the_timeout_move_whatever_the_clock_and_is_no_strike(turn_seconds):
    played = claimed(turn_seconds=turn_seconds)

    for _ in range(6):
        assert (played.match.deadline, view(played.match, None).window) == (
            later(played.now, 10),
            10,
        )
        for seat in played.match.awaiting:
            played.time_out()
            assert (played.log[-1].by, played.log[-1].seat) == ("server", seat)
            assert played.log[-1].command == Believe()
        assert view(played.match, None).window is None
        assert played.match.deadline == (turn_seconds and later(played.now, turn_seconds))
        played.move()

    assert played.match.timeouts == (0, 0, 0)
    assert not any(isinstance(it, SeatTimedOut) for each in played.log for it in each.events)
    assert_rebuilds(played.steps)


def test_it_neither_forgives_nor_resigns_a_seat_with_two_strikes():
    played = claimed(turn_seconds=60)
    played.steps[-1] = played.steps[-1]._replace(match=replace(played.match, timeouts=(2, 2, 2)))

    played.time_out()

    assert (played.log[-1].command, played.match.timeouts) == (Believe(), (2, 2, 2))


def test_the_server_cannot_end_it_early():
    played = claimed()

    with pytest.raises(IllegalMove, match="before the time was up"):
        played.act(Act(later(played.now, 9.999), "server", played.awaited, Believe()))


def test_one_answer_gives_the_others_no_more_time_and_does_not_make_their_view_stale():
    played = claimed()
    (first, last), opened = played.match.awaiting, played.match

    played.wait(4)
    played.send(first, Believe())

    assert (played.match.awaiting, played.match.deadline) == ((last,), opened.deadline)
    assert waits.is_current(played.match, last, opened.version)


def test_a_turn_that_follows_has_its_whole_time_and_takes_no_answer_meant_for_the_window():
    def evolve(state, event):
        """After a call, the other seat that was asked leads."""
        after = MENTIROSO.evolve(state, event)
        return replace(after, turn=last) if after.showdown else after

    played = claimed(dataclasses.replace(MENTIROSO, evolve=evolve), turn_seconds=60)
    (first, last), opened = played.match.awaiting, played.match.version

    played.wait(9)
    played.send(first, Call())

    assert (played.match.awaiting, played.match.deadline) == ((last,), later(played.now, 60))
    assert not waits.is_current(played.match, last, opened)


def test_a_window_that_takes_in_another_seat_starts_afresh():
    played = claimed(dataclasses.replace(MENTIROSO, window=lambda state: 10))

    for seat in played.match.awaiting:
        played.wait(4)
        played.send(seat, Believe())
    played.wait(4)
    played.send(played.awaited, legal_moves(played.match, played.awaited)[0])

    assert played.match.deadline == later(played.now, 10)
