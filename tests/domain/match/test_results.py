"""Winners, ranks, scores and teams, and what a view derives for match version 1."""

import msgspec
import pytest

from domain.match.commands import Resign, Start
from domain.match.events import Result
from domain.match.evolve import replay
from domain.match.views import view
from domain.transcript.sentences import tell
from tests.clients.rebuilding import assert_rebuilds
from tests.domain.match.bidding import BIDS, Bid, bids_but
from tests.domain.match.given import lobby, started

GUESTS = ("Beto", "Caro", "Dani", "Eva", "Fito")


def after_bids(*amounts):
    played = started(*GUESTS[: len(amounts) - 1], game=BIDS)
    for seat, amount in [*enumerate(amounts)] * 2:
        played.send(seat, Bid(amount))
    return played


def last_line(played):
    return tell(played.log[-1], played.steps[-2].match, played.match, "en")[-1].partition(" ")[2]


def test_partners_win_together():
    played = after_bids(2, 1, 0, 0)

    assert played.match.result == Result(
        0, "points", (0, 2), (1, 2, 1, 2), (4, 2, 4, 2), draw=False
    )
    assert [seat.team for seat in played.match.seats] == [0, 1, 0, 1]
    assert last_line(played) == "Ana and Caro win the match (points)."


def test_a_draw_is_finished_with_no_winners():
    played = after_bids(1, 1)

    assert played.match.status == "finished"
    assert played.match.result == Result(None, "points", (), (1, 1), (2, 2), draw=True)
    assert last_line(played) == "The match is a draw (points)."


def test_equal_ranks_tie_and_none_is_skipped():
    assert after_bids(2, 2, 0).match.result.ranks == (1, 1, 2)


@pytest.mark.parametrize(
    ("seats", "result"),
    [
        (3, Result(0, "resignation", (0, 2), (1, 2, 1), None, draw=False)),
        (4, Result(0, "last_standing", (0, 2), (1, 2, 1, 2), None, draw=False)),
    ],
)
def test_by_default_a_resignation_ends_the_match_and_costs_the_partner_too(seats, result):
    played = started(*GUESTS[: seats - 1], game=BIDS)

    played.send(1, Resign())

    assert played.match.result == result


def test_a_team_that_plays_on_without_a_partner_is_ranked_as_one():
    game = bids_but(resign=lambda draft, seat: None, awaiting=lambda bids: (0,))
    played = started(*GUESTS[:3], game=game)

    for seat in (2, 1, 3):
        assert not played.match.over
        played.send(seat, Resign())

    assert played.match.result == Result(0, "last_standing", (0, 2), (1, 2, 1, 2), None, draw=False)


def test_a_match_starts_only_with_a_number_of_seats_that_can_play():
    assert lobby(*GUESTS[:4], game=BIDS).refuses(0, Start()) == "not_enough_players"


@pytest.mark.parametrize("match_version", [1, 2])
def test_those_who_left_follow_the_others_and_the_first_to_go_is_last(match_version):
    played = started(*GUESTS[:4], match_version=match_version)
    played.send(3, Resign())
    played.send(0, Resign())
    while not played.match.over:
        moves = view(played.match, played.awaited).legal_moves
        played.send(played.awaited, moves[played.match.version * 7 % len(moves)])

    result = played.match.result
    assert result.ranks == tuple({result.winner: 1, 0: 3, 3: 4}.get(at, 2) for at in range(5))
    assert [seat.left_by for seat in played.match.seats] == [
        "resigned",
        None,
        None,
        "resigned",
        None,
    ]
    assert list(replay(played.match.game, played.log)) == played.steps
    assert_rebuilds(played.steps)


def test_version_1_records_no_new_field():
    played = started("Beto", match_version=1)
    played.send(0, Resign())
    first, _, start, last = msgspec.to_builtins(played.log)

    assert not {"tag", "rated", "lobby_seconds"} & {*first["command"], *first["events"][0]}
    assert start["events"][0] == {"type": "match_started", "entropy": None}
    assert last["events"][-1]["result"] == {"winner": 1, "reason": "last_standing"}


def test_a_move_is_recorded_the_same_in_both_versions():
    def recorded(match_version):
        played = started("Beto", match_version=match_version, turn_seconds=60)
        played.move()
        return msgspec.structs.replace(played.log[-1], hash="")

    assert recorded(2) == recorded(1)


def test_any_game_folds_from_its_log_but_for_its_table():
    assert_rebuilds(after_bids(2, 1, 0, 0).steps)


def left_to_the_clock(played):
    while not played.match.over:
        played.time_out()
    return played.match.status, played.match.result.reason


def test_a_rated_match_that_no_person_played_is_abandoned():
    played = started("Beto", "Caro", turn_seconds=30, rated=True)

    assert left_to_the_clock(played) == ("abandoned", "unplayed")
    assert played.match.result.ranks is None


@pytest.mark.parametrize("terms", [{"rated": False}, {"rated": True, "match_version": 2}])
def test_an_unrated_or_older_match_is_won_on_time_all_the_same(terms):
    played = started("Beto", turn_seconds=30, **terms)

    assert left_to_the_clock(played) == ("finished", "last_standing")


@pytest.mark.parametrize("act", [lambda it: it.move(), lambda it: it.send(2, Resign())])
def test_one_move_or_resignation_makes_a_rated_match_count(act):
    played = started("Beto", "Caro", turn_seconds=30, rated=True)

    act(played)

    assert left_to_the_clock(played) == ("finished", "last_standing")
