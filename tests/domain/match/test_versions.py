"""Old and new versions are played and audited side by side."""

import dataclasses
import json

import pytest

from domain.fairness.chance import Chance
from domain.games.cazador import CAZADOR
from domain.games.plaga import PLAGA, PLAGA_1
from domain.games.plaga.events import CompostReshuffled
from domain.games.plaga.moves import CompostCards
from domain.installed import REGISTRY
from domain.match.commands import KNOWN_MATCH_VERSIONS
from domain.registry import GameRegistry
from tests.audit.recording import Recording, compost, detail, faults, resealed, verdict
from tests.domain.match.given import SEED, lobby, started


def test_a_new_match_gets_the_latest_versions():
    settings = lobby().match.settings

    assert (settings.match_version, settings.rules_version) == (4, 2)


def test_games_are_listed_in_the_order_shelved_whatever_their_versions():
    cazador_9 = dataclasses.replace(CAZADOR, rules_version=9)

    assert list(REGISTRY) == list(GameRegistry(PLAGA, CAZADOR, PLAGA_1)) == [PLAGA, CAZADOR]
    assert list(GameRegistry(cazador_9, PLAGA_1)) == [cazador_9, PLAGA_1]


@pytest.mark.parametrize("match_version", KNOWN_MATCH_VERSIONS)
@pytest.mark.parametrize("game", REGISTRY.all_versions, ids=lambda g: f"{g.id}-{g.rules_version}")
def test_a_match_plays_on_and_verifies_under_the_versions_that_it_began_with(game, match_version):
    versions = {"match_version": match_version, "rules_version": game.rules_version}
    recording = Recording(game.id, turn_seconds=60, **versions).start()

    export = recording.let_time_run_out().play(4).let_time_run_out().play().export()

    assert versions.items() <= export["entries"][0]["events"][0].items()
    assert verdict(export).valid


def test_plaga_2_picks_the_card_with_the_entrys_first_draw_and_reshuffles_with_the_next():
    played = started("Beto", turn_seconds=60)
    while played.match.game_state.deck:
        played.send(played.awaited, CompostCards(played.match.game_state.hands[played.awaited][:1]))
    before, seat = played.match.game_state, played.awaited

    played.time_out()

    chance = Chance(SEED, (), played.match.version)
    card = before.hands[seat][chance.below(3)]
    [reshuffled] = [event for event in played.events if isinstance(event, CompostReshuffled)]
    assert played.log[-1].command == CompostCards((card,))
    assert reshuffled.order == chance.shuffle((*before.compost, card))


def test_an_audit_catches_a_timeout_that_composts_another_card_than_chance_picked():
    recording = Recording("plaga", turn_seconds=60).start().play(2, compost)
    hand = recording.match.game_state.hands[recording.match.awaiting[0]]
    version = recording.let_time_run_out().match.version
    honest = json.dumps(recording.play().export())
    others = set(hand) - set(recording.steps[version - 1].entry.command.cards)

    assert others
    for card in others:
        export = json.loads(honest)
        export["entries"][version - 1]["command"]["cards"] = [card]
        found = verdict(resealed(export))

        assert faults(found) == {"rules": version}
        assert "not_the_due_command" in detail(found, "rules")
