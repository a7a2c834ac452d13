"""Dealing the hidden cards differently changes nothing that a seat is sent, hashes aside.

A view must never change. An event may, but only as the view does: the seat drew another card.
"""

import dataclasses
from itertools import pairwise
from random import Random
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from domain.masking import secrets_of
from domain.match.bots import sight
from domain.match.decide import decide
from domain.match.entries import Act, seen_by
from domain.match.evolve import apply
from domain.match.faults import GameFault
from domain.match.views import legal_moves, summary, view
from domain.refusals import Refusal
from tapete_mentiroso.rules import Showdown, laying
from tests.conformance.games import ALTA, MENTIROSO, every_table, every_table_to_redeal
from tests.conformance.hidden import other_shuffles, redealt
from tests.conformance.moves import cards_of, move_space, near_misses
from tests.conformance.playing import matches


@every_table_to_redeal
def test_views_and_what_a_bot_is_given_do_not_depend_on_hidden_cards(game, seats):
    random, changed, lang = Random(seats), 0, "en" if game.layout else None
    for played in matches(game, seats):
        for match in (step.match for step in played.steps if step.match.game_state):
            for seat in (None, *range(seats)):
                other = redealt(match, seat, random)
                changed += other != match

                assert view(other, seat, lang=lang) == view(match, seat, lang=lang)
                assert _wait(other) == _wait(match)
                assert seat is None or sight(other, seat) == sight(match, seat)
    assert changed


def _wait(match):
    """As the game gives it now. A view has the one that was recorded."""
    game, state = match.game, match.game_state
    return match.over or (game.awaiting(state), game.window and game.window(state))


@every_table
@pytest.mark.slow
def test_refusals_do_not_depend_on_hidden_cards(game, seats):
    random = Random(seats)
    for played in matches(game, seats):
        cards = cards_of(played)
        for match in (step.match for step in played.steps if step.match.status == "playing"):
            seat = random.choice([*match.awaiting, random.randrange(seats)])
            other, listed = redealt(match, seat, random), legal_moves(match, seat)
            tried = random.choices(move_space(game, seats, cards), k=5)
            if listed:
                tried += near_misses(random.choice(listed), listed, seats, cards)
            for move in random.choices(tried, k=20):
                assert played.refusal_at(other, seat, move) == played.refusal_at(match, seat, move)


@every_table_to_redeal
@pytest.mark.slow
def test_entries_tell_a_seat_no_more_than_its_view_does(game, seats):
    random, compared = Random(seats), 0
    for played in matches(game, seats):
        for (_, match), (entry, _) in pairwise(played.steps):
            for seat in (None, *range(len(match.seats))):
                other = redealt(match, seat, random)
                if not (other_entry := _decided_again(other, played.seed, entry, random)):
                    continue
                ours, theirs = _course(match, entry, seat), _course(other, other_entry, seat)
                for (event, seen), (other_event, other_seen) in zip(ours, theirs, strict=False):
                    if seen != other_seen:
                        break
                    assert event == other_event
                compared += other_entry.events != entry.events
    assert compared


def _decided_again(match, seed, entry, random):
    """`None` if the command needed a card that its seat no longer holds."""
    if not all(legal_moves(match, seat) for seat in match.awaiting):
        return None  # No match could have come to this deal.
    with patch("domain.match.state.Chance", other_shuffles(random)):
        try:
            return decide(match, seed, Act(entry.at, entry.by, entry.seat, entry.command)).entry
        except Refusal:
            return None
        except GameFault as fault:
            assert isinstance(fault.__cause__, Refusal)
            return None


def _course(match, entry, seat):
    """Each event as the seat is sent it, with all that it may see once that has happened."""
    for event, masked in zip(entry.events, seen_by(entry, seat).events, strict=True):
        match = apply(match, event)
        yield masked, (summary(match), match.game_state and match.game.view(match.game_state, seat))


def test_the_suite_catches_a_view_that_shows_the_top_of_the_deck():
    leaky = dataclasses.replace(
        ALTA, view=lambda state, seat: replace(ALTA.view(state, seat), pile=state.deck[:1])
    )

    with pytest.raises(AssertionError):
        test_views_and_what_a_bot_is_given_do_not_depend_on_hidden_cards(leaky, 2)


def _with_a_form_that_counts_the_piles_oros(state, seat):
    most = 2 + any(card.suit == "oros" for card in state.pile)
    return MENTIROSO.legal_moves(state, seat) if state.claim else [laying(state, seat, most)]


def _with_the_claim_laid_out_face_up(state, seat):
    shown = Showdown(state.turn, state.rank, state.claim) if state.claim else state.showdown
    return replace(MENTIROSO.view(state, seat), showdown=shown)


def _is_a_lie(state):
    return any(card.rank != state.rank for card in state.claim)


@pytest.mark.parametrize(
    "leak",
    [
        {"window": lambda state: 10 + _is_a_lie(state) if state.claim else None},
        {"legal_moves": _with_a_form_that_counts_the_piles_oros},
        {"view": _with_the_claim_laid_out_face_up},
    ],
    ids=["window", "form", "layout"],
)
@pytest.mark.slow
def test_the_suite_catches_a_leak_in_a(leak):
    with pytest.raises(AssertionError):
        test_views_and_what_a_bot_is_given_do_not_depend_on_hidden_cards(
            dataclasses.replace(MENTIROSO, **leak), 3
        )


@pytest.mark.parametrize("unmasked", ["AltaShuffled", "AltaHandDealt"])
def test_the_suite_catches_an_event_whose_secret_is_not_marked(unmasked, monkeypatch):
    def forgetful(event_type):
        return {} if event_type.__name__ == unmasked else secrets_of(event_type)

    monkeypatch.setattr("domain.masking.secrets_of", forgetful)

    with pytest.raises(AssertionError):
        test_entries_tell_a_seat_no_more_than_its_view_does(ALTA, 2)
