"""Requests sent at the same moment, to two nodes."""

from collections import Counter
from functools import partial
from itertools import cycle

import pytest

from tests.api.helpers import at_once, both_games, on_turn, plain_move
from tests.support.api import ok, problem

pytestmark = pytest.mark.slow

ROUNDS = range(5)


def spread(players, *nodes):
    return [player.via(node) for player, node in zip(players, cycle(nodes))]


def outcomes(answers):
    return Counter("ok" if answer.is_success else problem(answer)[1] for answer in answers)


def joining(player, lobby):
    return partial(player.post, f"/v1/rooms/{lobby['code']}/join")


@both_games
def test_one_last_seat_goes_to_one_of_the_players_and_bots_that_race_for_it(api, other, ana, game):
    guests = spread(api.players(6), api, other)
    for _ in ROUNDS:
        lobby = ana.create(game)
        match, seats = lobby["id"], ok(api.get(f"/v1/games/{game}"))["max_seats"]
        for _ in range(seats - 2):
            ana.command(match, "add_bot")

        add_bot = partial(ana.send, match, "add_bot")
        answers = at_once(*(joining(guest, lobby) for guest in guests), add_bot)

        assert outcomes(answers) == {"ok": 1, "room_full": 6}
        view = other.view(match)
        assert view["version"] == len(view["seats"]) == seats
        winner = [*(guest.id for guest in guests), None][
            [a.is_success for a in answers].index(True)
        ]
        assert view["seats"][-1]["player_id"] == winner


def test_a_player_who_joins_many_times_at_once_gets_one_seat(api, other, ana, beto):
    lobby = ana.create()
    answers = at_once(*(joining(each, lobby) for each in spread([beto] * 6, api, other)))
    assert {(ok(answer)["you"], ok(answer)["version"]) for answer in answers} == {(1, 2)}


def test_who_joins_as_the_match_starts_is_either_dealt_in_or_told_so(api, other, ana, beto):
    guests = spread(api.players(4), other, api)
    for _ in ROUNDS:
        lobby = api.lobby(ana, beto)
        start = partial(ana.start, lobby["id"])
        *answers, started = at_once(*(joining(guest, lobby) for guest in guests), start)

        assert outcomes(answers).keys() <= {"ok", "match_already_started"}
        seated = {guest.id for guest, each in zip(guests, answers, strict=True) if each.is_success}
        view = ana.view(lobby["id"])
        assert view == started["view"]
        assert {seat["player_id"] for seat in view["seats"][2:]} == seated
        assert len(view["table"]["seats"]) == 2 + len(seated)


def test_one_turn_takes_one_of_the_moves_that_race_for_it(api, other, ana, beto):
    match = api.started(ana, beto)["id"]
    for _ in ROUNDS:
        mover = on_turn(api.view(match), ana, beto)[0]
        view = mover.view(match)
        twins = spread([mover] * 6, api, other)

        answers = at_once(*(partial(each.send, match, plain_move(view)) for each in twins))

        assert outcomes(answers) == {"ok": 1, "not_your_turn": 5}
        accepted = [answer.json()["entry"] for answer in answers if answer.is_success]
        assert mover.log(match, after=view["version"]) == accepted


def test_when_all_resign_at_once_the_one_who_is_refused_has_won(api, other):
    players = spread(api.players(4), api, other)
    for _ in ROUNDS:
        match = api.started(*players)["id"]

        answers = at_once(*(partial(each.send, match, "resign") for each in players))

        assert outcomes(answers) == {"ok": 3, "match_over": 1}
        assert not answers[api.view(match)["result"]["winner"]].is_success
