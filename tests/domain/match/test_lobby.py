import pytest

from domain.match.commands import AddBot, Join, Leave, RemoveSeat, Start
from domain.match.events import MatchEnded, MatchStarted, SeatLeft, SeatTaken
from domain.match.results import abandoned
from domain.match.views import view
from tests.domain.match.given import CAZADOR, PLAGA, lobby, player, started


def names(played):
    return [(seat.seat, seat.name) for seat in played.match.seats]


def test_the_creator_takes_seat_0_and_hosts_in_the_first_entry():
    played = lobby()

    assert played.events[1:] == [SeatTaken(0, 0, "Ana", "id of Ana", None, host=0, entropy=None)]
    assert (played.match.version, played.match.status, played.match.awaiting) == (1, "lobby", ())


def test_a_guest_takes_the_next_seat_in_one_entry():
    played = lobby()

    played.join("Beto", entropy="hola")

    assert played.events == [SeatTaken(1, 1, "Beto", "id of Beto", None, host=0, entropy="hola")]
    assert played.match.version == 2


def test_a_player_does_not_join_twice():
    assert lobby().refuses(1, Join(player("Ana"))) == "cannot_join"


def test_on_one_device_the_creator_holds_every_seat_and_nobody_joins():
    played = lobby(local_players=("Uno", "Dos"))

    assert names(played) == [(0, "Uno"), (1, "Dos")]
    assert played.match.seats_of("id of Ana") == [0, 1]
    assert played.refuses(2, Join(player("Beto"))) == "cannot_join"


@pytest.mark.parametrize("game", [PLAGA, CAZADOR], ids=["plaga", "cazador"])
def test_a_full_room_takes_no_player_and_no_bot(game):
    played = lobby(*map(str, range(game.max_seats - 1)), game=game)

    assert played.refuses(game.max_seats, Join(player("Late"))) == "room_full"
    assert played.refuses(0, AddBot()) == "room_full"


def test_a_bot_is_hard_by_default_and_takes_the_first_free_name():
    played = lobby("Bot 1")

    played.send(0, AddBot())

    assert played.events == [SeatTaken(2, 2, "Bot 2", None, "hard", host=0, entropy=None)]


@pytest.mark.parametrize("command", [AddBot(), RemoveSeat(0), Start()])
def test_only_the_host_adds_bots_removes_seats_and_starts(command):
    assert lobby("Beto").refuses(1, command) == "not_host"


def test_later_seats_move_down_when_one_leaves_and_keep_their_occupants():
    played = lobby("Beto", "Caro")

    played.send(1, Leave())

    assert played.events == [SeatLeft(1, removed=False, host=0)]
    assert names(played) == [(0, "Ana"), (1, "Caro")]
    assert [played.match.seat_of(occupant) for occupant in (0, 1, 2, None)] == [0, None, 1, None]


def test_a_player_who_comes_back_is_a_new_occupant():
    played = lobby("Beto")
    played.send(1, Leave())

    played.join("Beto")

    assert (played.match.seat_of(1), played.match.seat_of(2)) == (None, 1)


@pytest.mark.parametrize(("command", "removed"), [(Leave(), False), (RemoveSeat(0), True)])
def test_when_the_host_goes_the_first_human_left_hosts(command, removed):
    played = lobby("Beto", "Caro", bots=("easy",))

    played.send(0, command)

    assert played.events == [SeatLeft(0, removed, host=1)]
    assert names(played) == [(0, "Bot 1"), (1, "Beto"), (2, "Caro")]


def test_the_last_human_out_abandons_the_match():
    played = lobby(bots=("easy",))

    played.send(0, Leave())

    assert played.events == [
        SeatLeft(0, removed=False, host=None),
        MatchEnded("abandoned", abandoned("empty"), played.match.lobby_digest),
    ]


def test_the_host_removes_only_a_seat_that_is_there():
    assert lobby("Beto").refuses(0, RemoveSeat(2)) == "no_such_seat"


def test_a_match_does_not_start_with_too_few_seats():
    assert lobby().refuses(0, Start()) == "not_enough_players"


def test_starting_lays_the_table_and_awaits_a_seat():
    played = started("Beto")

    before, after = (view(step.match, 0) for step in played.steps[-2:])
    assert played.events[0] == MatchStarted(None, None, None, played.match.lobby_digest)
    assert (before.table, before.legal_moves) == (None, ())
    assert (after.status, after.awaiting) == ("playing", (after.table.turn,))


def test_entropy_counts_in_log_order_even_from_a_player_who_left():
    played = lobby(entropy="rematch")
    played.join("Beto", entropy="gone")
    played.send(1, Leave())
    played.join("Caro")

    played.send(0, Start("last"))

    assert played.match.entropy == ("rematch", "gone", "last")


@pytest.mark.parametrize(
    ("public", "seat", "code"), [(False, 0, "ABCD"), (False, None, None), (True, None, "ABCD")]
)
def test_the_room_code_is_for_those_seated_unless_the_match_is_public(public, seat, code):
    assert view(lobby(public=public).match, seat, "ABCD").code == code
