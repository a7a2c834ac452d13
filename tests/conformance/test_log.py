"""The log is the only truth: for the server, for an auditor and for a client."""

import json

import msgspec

from domain.fairness.canonical import canonical
from domain.masking import mask, secrets_of
from domain.match.decide import decide
from domain.match.entries import Act, entry_type
from domain.match.evolve import replay
from domain.rules import Voice
from tests.clients.rebuilding import assert_rebuilds
from tests.conformance.games import every_game, every_table
from tests.conformance.moves import cards_of, census
from tests.conformance.playing import all_matches, matches, shown_by, to_be_shown


def stored(played):
    """The log after a trip through another JSON library, as through a database."""
    rows = [json.dumps(json.loads(canonical(entry), parse_float=int)) for entry in played.log]
    return [msgspec.json.decode(row, type=entry_type(played.match.game)) for row in rows]


@every_game
def test_the_matches_that_the_suite_plays_show_every_event_and_every_way_to_act(game):
    assert to_be_shown(game).difference(*map(shown_by, all_matches(game))) == set()


@every_table
def test_no_card_is_ever_lost_or_made(game, seats):
    for played in matches(game, seats):
        cards = cards_of(played)
        dealt, *later = (
            census(step.match, cards) for step in played.steps if step.match.game_state
        )

        assert cards
        assert dealt.keys() == cards
        assert all(counted == dealt for counted in later)


@every_table
def test_every_entry_survives_storage_and_the_log_folds_to_the_state(game, seats):
    for played in matches(game, seats):
        log = stored(played)

        assert list(map(msgspec.structs.astuple, log)) == list(
            map(msgspec.structs.astuple, played.log)
        )
        states, half = [step.match for step in played.steps], len(log) // 2
        assert list(replay(game, log)) == list(zip(log, states, strict=True))
        assert [step.match for step in replay(game, log[half:], states[half - 1])] == states[half:]


@every_table
def test_a_stored_command_decided_again_gives_the_same_entry(game, seats):
    for played in matches(game, seats):
        log = stored(played)
        for (_, before), entry in zip(replay(game, log), log[1:], strict=False):
            again = decide(before, played.seed, Act(entry.at, entry.by, entry.seat, entry.command))

            assert canonical(again.entry) == canonical(entry)


@every_table
def test_a_client_rebuilds_each_seats_view_from_its_entries(game, seats):
    for played in matches(game, seats):
        assert_rebuilds(played.steps)


@every_table
def test_a_secret_field_is_null_only_when_it_is_hidden(game, seats):
    for played in matches(game, seats):
        for event in (event for entry in played.log for event in entry.events):
            assert None not in [getattr(event, name) for name in secrets_of(type(event))]


@every_table
def test_every_event_can_be_told_in_both_languages_masked_or_not(game, seats):
    for played in matches(game, seats):
        names = tuple(seat.name for seat in played.match.seats)
        voices = [Voice(language, names, played.match.options) for language in ("es", "en")]
        happened = [event for entry in played.log for event in entry.events]
        for event in {event for event in happened if isinstance(event, game.event_types)}:
            for seen in {mask(event, seat) for seat in (None, *range(seats))}:
                spanish, english = (game.narrate(seen, voice) for voice in voices)

                assert (spanish, english) == (None, None) or spanish != english
                assert "None" not in f"{spanish or ''} {english or ''}"
