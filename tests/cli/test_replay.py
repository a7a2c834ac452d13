import json
import re

import pytest

from domain.games.plaga.wording import NAMES
from tests.audit.recording import Recording, finished, first_event
from tests.cli.running import refusal, run


def replay(export, *flags, **options):
    return run("replay", "-", *flags, input=json.dumps(export), **options)


def test_a_replay_shows_every_hand():
    order = first_event(finished("plaga"), "plaga.table_laid")[0]["order"]

    result = replay(finished("plaga"))

    assert (result.exit_code, result.stderr) == (0, "")
    for name, hand in [("Ana", order[:3]), ("Beto", order[3:6])]:
        dealt = re.search(f"^3\\. {name} draws .*", result.stdout, re.MULTILINE)[0]
        assert all(NAMES[card].en in dealt for card in hand)
    assert result.stdout.endswith(" wins with a harvest.\n")


def test_it_speaks_spanish_when_asked():
    assert "8. A Ana se le acaba el tiempo.\n" in replay(finished("plaga"), "--lang", "es").stdout


@pytest.mark.parametrize("game", ["plaga", "cazador"])
def test_at_gives_the_match_as_it_was_at_that_version(game):
    export = finished(game)
    last = len(export["entries"])

    for version, status in [(1, "lobby"), (5, "playing"), (last, "finished")]:
        state = json.loads(replay(export, "--at", version).stdout)
        assert (state["version"], state["status"]) == (version, status)
        assert state["hash"] == export["entries"][version - 1]["hash"]


def test_the_state_holds_every_hand_and_the_order_of_the_deck():
    order = first_event(finished("plaga"), "plaga.table_laid")[0]["order"]

    table = json.loads(replay(finished("plaga"), "--at", 3).stdout)["table"]

    assert list(map(sorted, table["hands"])) == [sorted(order[:3]), sorted(order[3:6])]
    assert table["deck"] == order[6:]


@pytest.mark.parametrize("version", [0, -1, 10**30])
def test_a_version_that_the_match_never_had_is_refused(version):
    assert "has versions 1 to " in refusal(replay(finished("plaga"), "--at", version))


def test_a_name_stays_text_in_the_story_and_in_the_state():
    name = "\u202eA\u20283. B"
    export = Recording("plaga", [name, "李"]).start().export()

    story, state = replay(export), replay(export, "--at", 3)

    assert (story.stdout + state.stdout).replace("\n", "").isprintable()
    assert json.loads(state.stdout)["seats"][0]["name"] == name
    assert replay(export, charset="latin-1").exit_code == 0


def test_a_forged_export_is_told_with_a_warning():
    export = finished("plaga")
    first_event(export, "match_ended")[0]["result"]["winner"] ^= 1

    result = replay(export)

    assert result.exit_code == 0
    assert "not valid" in result.stderr


@pytest.mark.parametrize("entries", [[], [7], finished("plaga")["entries"][::3]], ids=len)
def test_a_log_that_cannot_be_folded_is_refused(entries):
    assert "damaged" in refusal(replay(finished("plaga") | {"entries": entries}))
