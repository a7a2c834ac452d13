import pytest

from domain.fairness.chance import Chance
from domain.games.plaga.moves import CompostCards
from domain.instants import later
from domain.match.clock import due_act, due_at
from domain.match.commands import Abandon, Resign
from domain.match.entries import Act
from domain.match.events import SeatResigned, SeatTimedOut
from domain.match.results import abandoned
from tests.domain.match.given import NOON, SEED, lobby, started

HOUR = 60 * 60


def timed(*guests):
    return started("Beto", *guests, turn_seconds=60)


def test_the_deadline_is_turn_seconds_after_the_latest_entry():
    played = timed()
    assert played.match.deadline == "2026-01-01T12:01:00.000Z"

    played.wait(10.5)
    played.move()

    assert played.match.deadline == "2026-01-01T12:01:10.500Z"


def test_there_is_no_deadline_in_a_lobby_without_a_clock_or_after_the_end():
    over = timed()
    over.send(0, Resign())

    for played in (lobby(turn_seconds=60), started("Beto"), over):
        assert played.match.deadline is None
    assert (due_at(over.match), due_act(over.match, SEED, later(NOON, 10**8))) == (None, None)


def test_at_the_deadline_the_server_makes_the_timeout_move_for_the_awaited_seat():
    played = timed()
    seat = played.awaited
    hand = played.match.game_state.hands[seat]
    card = hand[Chance(SEED, (), 4).below(3)]

    played.time_out()

    entry = played.log[-1]
    assert (entry.at, entry.by, entry.seat) == (later(NOON, 60), "server", seat)
    assert (entry.command, entry.events[0]) == (CompostCards((card,)), SeatTimedOut(seat, 1))


def test_a_timeout_one_millisecond_early_is_refused():
    played = timed()
    due = due_act(played.match, SEED, played.match.deadline)

    played.wait(59.999)

    assert due_act(played.match, SEED, played.now) is None
    assert played.refuses(due.seat, due.command, by="server") == "too_early"


def test_the_server_may_do_nothing_but_what_is_due():
    played = timed()
    played.wait(60)
    due = due_act(played.match, SEED, played.now)

    others = [(due.seat, played.a_move), (due.seat, Resign()), (1 - due.seat, due.command)]
    for seat, command in [*others, (None, Abandon())]:
        assert played.refuses(seat, command, by="server") == "not_the_due_command"


def test_a_late_move_that_comes_before_the_timeout_stands():
    played = timed()
    played.wait(61)

    played.move()

    assert played.log[-1].by == "player"
    assert due_act(played.match, SEED, played.now) is None


def test_a_seats_third_timeout_in_a_row_resigns_it_whatever_the_others_do():
    played = timed()
    sleeper = played.awaited
    for _ in range(2):
        played.time_out()
        played.move()

    played.time_out()

    assert (played.log[-1].by, played.log[-1].command) == ("server", Resign())
    assert played.events[:2] == [SeatTimedOut(sleeper, 3), SeatResigned(sleeper)]
    assert (played.match.result.winner, played.match.result.reason) == (
        1 - sleeper,
        "last_standing",
    )
    assert played.match.seats[sleeper].left_by == "timed_out"


def test_a_command_of_its_own_clears_a_seats_timeouts():
    played = timed()
    sleeper = played.awaited
    for turn in (played.time_out, played.time_out, played.move):
        turn()
        played.move()

    played.time_out()

    assert played.events[0] == SeatTimedOut(sleeper, 1)


@pytest.mark.parametrize(
    ("given", "idle_seconds"),
    [(lambda: lobby(turn_seconds=60), 2 * HOUR), (lambda: started("Beto"), 30 * 24 * HOUR)],
    ids=["a lobby", "a match without a clock"],
)
def test_what_is_left_idle_is_abandoned_and_no_sooner(given, idle_seconds):
    played = given()
    played.wait(idle_seconds - 0.001)
    assert played.refuses(None, Abandon(), by="server") == "too_early"

    played.wait(0.001)
    played.act(Act(played.now, "server", None, Abandon()))

    assert (played.events[-1].status, played.events[-1].result) == ("abandoned", abandoned("idle"))


def test_any_entry_puts_off_a_lobbys_expiry():
    played = lobby()
    played.wait(HOUR)

    played.join("Beto")

    assert due_at(played.match) == later(NOON, 3 * HOUR)
