"""`deal` is proven only if a player's entropy had the last word, in either checker."""

import copy
import json

import pytest

from domain.games.plaga.cards import CROPS
from domain.match import clock
from domain.match.commands import AddBot, Join, Leave, Player, RemoveSeat, Resign, Start
from domain.registry import GameRegistry
from tapete_brisca import BRISCA
from tests.audit.recording import Recording, detail, faults, first_event, resealed, verdict
from tests.audit.test_erasure import GUESTS, erased, forged, outcomes, resigned
from tests.audit.test_second_checker import check
from tests.cli.running import run

# Nearly every case starts Node, for the second checker.
pytestmark = pytest.mark.slow

EVA = Player("id of Eva", "Eva")
STEERABLE = "so the server could have chosen the deal."

every_version = pytest.mark.parametrize("match_version", [1, 2])


def deal(export):
    """`ok` and the detail, once the JavaScript checker has agreed."""
    found = verdict(export)
    ok, said = outcomes(found)["deal"], detail(found, "deal")
    checks = json.loads(check(json.dumps(export).encode()).stdout)["checks"]
    [theirs] = [each for each in checks if each["name"] == "deal"]
    assert theirs["ok"] is ok
    if last := theirs["entropy"]:
        name = last["seats"][last["seat"]]["name"]
        assert said == proven(name, last["seat"], last["version"], last["text"])[1]
    return ok, said


def proven(name, seat, version, text):
    whose = f'"{name}", seat {seat}, at version {version}'
    return True, f'The last thing to enter the deal was the entropy of {whose}: "{text}".'


def started(recording, entropy=None):
    recording.act(recording.match.host, Start(entropy))
    for seat in recording.match.seats:
        if not seat.bot and not recording.match.over:
            recording.act(seat.seat, Resign())
    return recording.export()


def invitation(last_entropy):
    """Its guests come in the reverse of the order that they are dealt in."""
    recording = Recording("plaga", ["Ana"], invite=tuple(each.id for each in GUESTS))
    for guest, entropy in zip(reversed(GUESTS), ["one", "two", last_entropy], strict=True):
        recording.act(len(recording.match.seats), Join(guest, entropy))
    return resigned(recording.record(clock.start_act(recording.match, recording.match.at))).export()


def test_whoever_knows_the_seed_can_deal_a_friend_three_crops_and_the_verdict_says_so():
    lobby = Recording("plaga", ["Ana"], bots=("hard",))

    def steered(text):
        attempt = copy.copy(lobby)
        attempt.steps = list(lobby.steps)
        return attempt.act(2, Join(EVA, text)).act(2, Leave()).act(0, Start())

    attempts = (steered(f"try {number}") for number in range(200))
    best = next(each for each in attempts if set(each.match.game_state.hands[0]) <= set(CROPS))
    export = best.act(0, Resign()).export()

    report = run("verify", "-", input=json.dumps(export))
    why = "The lobby changed between the last entropy, at version 2, and the start, at 4"
    assert deal(export) == (None, f"{why}, {STEERABLE}")
    assert report.exit_code == 0
    assert report.stdout.endswith(
        "VALID. Proven: 5. Not proven: 4 (public_key, receipts, deal, authors). Failed: 0.\n"
    )


@every_version
def test_the_hosts_entropy_is_last_whatever_came_before(match_version):
    recording = Recording("plaga", ["Ana", "Beto", "Caro"], match_version=match_version)

    assert deal(started(recording.act(0, Leave()), "mine")) == proven("Beto", 0, 5, "mine")


@every_version
def test_so_is_that_of_the_join_right_before_the_start(match_version):
    recording = Recording("plaga", match_version=match_version)

    assert deal(started(recording)) == proven("Beto", 1, 2, "luck 1")


@pytest.mark.parametrize("entropy", [None, "mine"])
def test_a_choice_of_partner_moves_the_hands_so_only_entropy_that_comes_with_it_counts(
    entropy, monkeypatch
):
    monkeypatch.setattr("tests.audit.recording.REGISTRY", GameRegistry(BRISCA))
    recording = Recording("brisca", ["Ana", "Beto", "Caro", "Dani"])

    export = recording.act(0, Start(entropy, partner=3)).act(0, Resign()).export()

    too_late = (None, f"A partner was chosen after the last entropy, {STEERABLE}")
    assert deal(export) == (proven("Ana", 0, 5, "mine") if entropy else too_late)


@every_version
@pytest.mark.parametrize(
    ("seat", "command"), [(3, Join(EVA)), (1, Leave()), (0, AddBot()), (0, RemoveSeat(1))]
)
def test_any_entry_between_the_entropy_and_the_start_undoes_it(match_version, seat, command):
    recording = Recording("plaga", ["Ana", "Beto", "Caro"], match_version=match_version)

    ok, said = deal(started(recording.act(seat, command)))

    assert (ok, said.startswith("The lobby changed between")) == (None, True)


@pytest.mark.parametrize(
    ("entropy", "why"),
    [
        (None, "No player sent entropy"),
        ("again", "The only entropy came before the seed was drawn"),
    ],
)
def test_a_rematchs_creator_proves_no_more_than_nobody(entropy, why):
    recording = Recording("plaga", ["Ana"], bots=("easy",), entropy=entropy)

    assert deal(started(recording)) == (None, f"{why}, {STEERABLE}")


def test_in_an_invitation_it_is_the_last_to_join_at_the_seat_dealt():
    assert deal(invitation("three")) == proven("Beto", 1, 4, "three")
    assert deal(invitation(None))[0] is None


def test_a_match_that_was_never_dealt_proves_no_deal():
    assert deal(Recording("plaga").let_time_run_out().export()) == (None, "No cards were dealt.")


@pytest.mark.parametrize(("version", "ok"), [(1, None), (3, None), (4, True)])
def test_a_broken_chain_undoes_it_only_up_to_the_start(version, ok):
    export = started(Recording("plaga"), "mine")
    export["entries"][version - 1]["hash"] = "0" * 64

    assert deal(export)[0] is ok


def test_another_seed_undoes_it():
    export = started(Recording("plaga"), "mine") | {"seed": "0" * 64}

    assert deal(export) == (None, "The log is at fault at version 1, so it proves no deal.")


@pytest.mark.parametrize(
    ("event", "change", "ok"),
    [("plaga.cards_drawn", {"deck": 1}, None), ("seat_resigned", {"seat": 5}, True)],
)
def test_a_broken_rule_undoes_it_only_up_to_the_start(event, change, ok):
    export = started(Recording("plaga"), "mine")
    first_event(export, event)[0].update(change)

    found = verdict(resealed(export))

    assert (list(faults(found)), outcomes(found)["deal"]) == (["rules"], ok)


@every_version
def test_an_erased_hosts_entropy_still_counts(match_version):
    recording = Recording("plaga", match_version=match_version)

    export = erased(started(recording, "mine"), recording.match.creator_id)

    assert deal(export) == proven("Erased", 0, 3, "mine")


def test_an_erased_join_counts_where_the_digest_vouches_for_it():
    assert deal(erased(invitation("three"), GUESTS[0].id)) == proven("Erased", 1, 4, "three")


@pytest.mark.parametrize(("match_version", "valid"), [(1, True), (2, False)])
def test_entropy_moved_to_the_last_join_behind_an_erasure_does_not_count(match_version, valid):
    export = started(Recording("plaga", match_version=match_version).act(2, Join(EVA)))

    def move_it(entries):
        for entry, entropy in zip(entries[1:3], [None, "luck 1"], strict=True):
            entry["command"]["entropy"] = entry["events"][0]["entropy"] = entropy

    forgery = forged(export, EVA.id, move_it)

    assert verdict(forgery, [export["receipt"]]).valid is valid
    assert deal(forgery)[0] is None


def test_the_name_and_the_entropy_are_quoted_whole_and_stay_text():
    export = started(Recording("plaga", ["\u202eAna", "Beto"]), '"' * 126 + "\u2028\u202e")

    report = run("verify", "-", input=json.dumps(export)).stdout

    assert '"\\u202eAna", seat 0, at version 3: "' + '\\"' * 126 + '\\u2028\\u202e".\n' in report
    assert all(line.isprintable() for line in report.split("\n"))
