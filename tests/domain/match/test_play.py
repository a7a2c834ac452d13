from random import Random

import pytest
from msgspec.structs import replace

from domain.games.cazador.moves import Defend
from domain.games.plaga.moves import CompostCards
from domain.match.bots import awaits_bot, bot_act
from domain.match.commands import AddBot, Join, Leave, RemoveSeat, Resign, Start
from domain.match.events import MatchEnded, Result, SeatResigned, SeatsAwaited
from domain.match.results import abandoned
from domain.match.views import view
from tests.domain.match.given import CAZADOR, lobby, player, started

AGAINST_THE_RULES = CompostCards(())
LOBBY_COMMANDS = [Join(player("Late")), AddBot(), RemoveSeat(0), Leave(), Start()]


def at_version(played, version):
    played.steps[-1] = played.steps[-1]._replace(match=replace(played.match, version=version))


def test_a_move_makes_one_entry_that_ends_by_saying_who_is_awaited():
    played = started("Beto")
    mover, version = played.awaited, played.match.version

    played.move()

    assert played.events[-1] == SeatsAwaited((1 - mover,), deadline=None)
    assert (played.log[-1].version, played.log[-1].seat) == (version + 1, mover)


def test_the_last_seat_standing_wins_at_once():
    played = started("Beto")

    played.send(0, Resign())

    assert played.events[0] == SeatResigned(0)
    assert played.events[-1] == MatchEnded(
        "finished", Result(1, "last_standing", (1,), (2, 1), None, draw=False)
    )
    seen = view(played.match, 1)
    assert (seen.awaiting, seen.legal_moves, seen.table.turn) == ((), (), None)


def test_the_others_play_on_without_a_seat_that_resigned():
    played = started("Beto", "Caro")
    quitter, move = played.awaited, played.a_move

    played.send(quitter, Resign())

    assert played.match.awaiting == ((quitter + 1) % 3,)
    assert not played.match.seats[quitter].in_play
    assert played.refuses(quitter, move) == "not_your_turn"
    assert played.refuses(quitter, Resign()) == "already_resigned"


@pytest.mark.parametrize("command", [AGAINST_THE_RULES, Defend(), Resign()])
def test_in_the_lobby_the_status_is_refused_before_the_turn_or_a_rule(command):
    assert lobby("Beto").refuses(1, command) == "match_not_started"


@pytest.mark.parametrize("command", LOBBY_COMMANDS)
def test_in_play_the_status_is_refused_before_the_host(command):
    assert started("Beto").refuses(1, command) == "match_already_started"


@pytest.mark.parametrize("command", [*LOBBY_COMMANDS, Resign(), AGAINST_THE_RULES])
def test_a_match_that_is_over_refuses_everything_for_that(command):
    played = started("Beto")
    played.send(0, Resign())

    assert played.refuses(1, command) == "match_over"


def test_the_host_is_refused_before_a_rule():
    assert lobby("Beto").refuses(1, RemoveSeat(9)) == "not_host"


@pytest.mark.parametrize(
    ("move", "rule"), [(AGAINST_THE_RULES, "compost_count"), (Defend(), "wrong_game")]
)
def test_the_turn_is_refused_before_a_rule(move, rule):
    played = started("Beto")

    assert played.refuses(1 - played.awaited, move) == "not_your_turn"
    assert played.refuses(played.awaited, move) == rule


def test_a_match_still_going_at_its_10000th_entry_is_abandoned():
    played = started("Beto")
    at_version(played, 9_998)

    played.move()
    assert played.match.status == "playing"

    played.move()
    assert played.events[-1] == MatchEnded("abandoned", abandoned("too_long"))
    assert (played.match.version, view(played.match, None).table.turn) == (10_000, None)


def test_a_lobby_has_the_same_limit():
    played = lobby()
    at_version(played, 9_999)

    played.send(0, AddBot())

    assert played.match.result == abandoned("too_long")


def test_a_win_at_the_10000th_entry_stands():
    played = started("Beto")
    at_version(played, 9_999)

    played.send(0, Resign())

    assert played.match.result == Result(1, "last_standing", (1,), (2, 1), None, draw=False)


def test_a_bot_acts_only_when_it_has_a_move():
    played, random = started(bots=("easy",)), Random(0)
    if played.awaited == 1:
        played.move()
    assert (awaits_bot(played.match), bot_act(played.match, played.now, random)) == (False, None)

    played.move()
    assert awaits_bot(played.match)
    played.act(bot_act(played.match, played.now, random))

    assert (played.log[-1].by, played.log[-1].seat) == ("bot", 1)


def test_bots_finish_a_match_that_the_last_human_resigned():
    played, random = started(bots=("easy", "hard")), Random(0)

    played.send(0, Resign())
    while act := bot_act(played.match, played.now, random):
        played.act(act)

    assert played.match.result.reason == "harvest"


def test_a_view_summarises_the_options_that_the_first_entry_records_whole():
    played = lobby(game=CAZADOR)

    deck = played.events[0].options["deck"]
    assert view(played.match, 0).options == {"deck_name": deck["name"]}
    assert len(deck["characters"]) == 24
