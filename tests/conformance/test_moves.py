"""What may be done, by players, bots and the clock."""

from random import Random

import msgspec
import pytest

from domain.match import clock
from domain.match.bots import sight
from domain.match.decide import decide
from domain.match.entries import Act, one_of
from domain.match.views import legal_moves
from domain.reading import read_json
from tests.conformance.games import every_table
from tests.conformance.moves import cards_of, move_space, near_misses, order_aside
from tests.conformance.playing import matches, positions


@every_table
@pytest.mark.slow
def test_a_move_is_accepted_exactly_when_it_is_listed_and_a_refusal_changes_nothing(game, seats):
    random = Random(seats)
    for played in matches(game, seats):
        cards = cards_of(played)
        space = move_space(game, seats, cards)
        in_play = [step.match for step in played.steps if step.match.status == "playing"]
        searched = random.sample(in_play, min(2, len(in_play)))
        for match in in_play:
            before = msgspec.json.encode(match.game_state)
            listed = [move for seat in range(seats) for move in legal_moves(match, seat)]
            for seat in range(seats):
                tried = listed + random.sample(space, min(5, len(space)))
                if seat in match.awaiting and match in searched:
                    tried += space
                if own := legal_moves(match, seat):
                    tried += near_misses(random.choice(own), own, seats, cards)
                accepted = {move for move in tried if not played.refusal_at(match, seat, move)}
                assert set(map(order_aside, accepted)) == set(map(order_aside, own))
                assert accepted >= set(own)
            assert msgspec.json.encode(match.game_state) == before


@every_table
def test_each_legal_move_is_listed_once_and_can_be_sent_back_as_json(game, seats):
    any_move = list[one_of(*game.move_types)]
    for _, match in positions(game, seats):
        for seat in range(seats):
            listed = list(legal_moves(match, seat))
            assert len(set(map(order_aside, listed))) == len(listed)
            assert read_json(msgspec.json.encode(listed), any_move) == listed


@every_table
def test_a_match_in_play_awaits_a_seat_that_is_in_play_and_has_a_move(game, seats):
    for _, match in positions(game, seats):
        assert match.awaiting
        assert all(
            match.seats[seat].in_play and legal_moves(match, seat) for seat in match.awaiting
        )


@every_table
def test_the_timeout_move_is_accepted_from_the_server(game, seats):
    for played, match in positions(game, seats):
        seat = match.awaiting[0]
        move = game.timeout_move(match.game_state, seat, match.next_chance(played.seed))
        act = Act(match.deadline, "server", seat, move)
        if match.timeouts[seat] + 1 < clock.TIMEOUTS_TO_RESIGN:
            assert decide(match, played.seed, act).entry.command == act.command


@every_table
def test_a_bot_makes_a_legal_move_and_holds_back_only_out_of_turn(game, seats):
    random = Random(seats)
    for _, match in positions(game, seats):
        for seen in (sight(match, seat) for seat in range(seats) if legal_moves(match, seat)):
            allowed = [*seen.legal_moves] if seen.awaited else [*seen.legal_moves, None]
            assert game.bots["easy"](seen, random) in allowed
            assert game.bots["hard"](seen, random) in allowed
