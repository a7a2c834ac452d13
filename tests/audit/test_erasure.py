"""An erased match still verifies, and no forgery hides behind the erasure, in either checker."""

import json

import pytest

from domain.match import clock, erasure
from domain.match.commands import AddBot, Join, Leave, Player, RemoveSeat, Resign
from domain.match.interventions import withdrawal_act
from tests.audit.recording import (
    Recording,
    detail,
    faults,
    first_event,
    receipt_for,
    resealed,
    verdict,
)
from tests.audit.test_second_checker import check

# Nearly every case starts Node, for the second checker.
pytestmark = pytest.mark.slow

NEW_ID = erasure.erased_id("12345678-1111-4111-8111-111111111111")
GUESTS = [Player(f"id of {name}", name) for name in ("Beto", "Caro", "Dani")]


def room(game="plaga", **settings):
    """Its last guest is the one to erase."""
    names = ("Ana", "Beto", "Caro", "Dani") if game == "plaga" else ("Ana", "Dani")
    recording = Recording(game, names, turn_seconds=60, **settings).start().play(3)
    return resigned(recording).export(), recording.match.seats[-1].player_id


def invitation(**settings):
    recording = Recording("plaga", ["Ana"], invite=tuple(each.id for each in GUESTS), **settings)
    for guest in reversed(GUESTS):
        recording.act(len(recording.match.seats), Join(guest, "luck"))
    recording.record(clock.start_act(recording.match, recording.match.at))
    return resigned(recording.play(3)).export()


def resigned(recording):
    while not recording.match.over:
        recording.act(recording.match.awaiting[0], Resign())
    return recording


def erased(export, player_id):
    entries = [erasure.erase(each, player_id, NEW_ID) or each for each in export["entries"]]
    return json.loads(json.dumps(export | {"format": "tapete-match/2", "entries": entries}))


def outcomes(found):
    return {each.name: each.ok for each in found.checks}


@pytest.fixture
def judge(tmp_path):
    """The verdict, once the JavaScript checker has agreed with it on each check that it makes."""

    def both(export, receipt):
        (tmp_path / "receipt.json").write_text(json.dumps(receipt))
        run = check(json.dumps(export).encode(), "--receipt", tmp_path / "receipt.json")
        theirs = {each["name"]: each["ok"] for each in json.loads(run.stdout)["checks"]}
        found = verdict(export, [receipt])
        ours = outcomes(found)
        assert theirs == {
            name: ours[name] for name in ours.keys() - {"rules", "complete", "public_key"}
        }
        return found

    return both


@pytest.mark.parametrize(("match_version", "proven"), [(1, None), (2, True)])
def test_an_erased_match_verifies_against_a_receipt_from_before(judge, match_version, proven):
    export, dani = room(match_version=match_version)

    after = erased(export, dani)
    found = judge(after, export["receipt"])

    assert "Dani" not in json.dumps(after)
    assert dani not in json.dumps(after)
    assert [each["version"] for each in after["entries"] if "erased" in each] == [4]
    assert found.valid
    assert (outcomes(found)["erasure"], outcomes(found)["receipts"]) == (proven, True)


@pytest.mark.parametrize("seated", [True, False])
@pytest.mark.parametrize("who", ["the creator", "a guest"])
def test_an_id_goes_from_an_invitations_list_and_from_its_arranger(judge, who, seated):
    export = invitation(seated=seated)
    creator = export["entries"][0]["command"]["creator"]
    person = Player(**creator) if who == "the creator" else GUESTS[1]

    after = erased(export, person.id)

    assert person.id not in json.dumps(after)
    assert f'"{person.name}"' not in json.dumps(after)
    assert set(outcomes(judge(after, export["receipt"])).values()) == {True, None}
    assert outcomes(verdict(after))["erasure"] is True


def test_local_players_go_with_the_player_who_holds_their_seats(judge):
    recording = Recording("plaga", ["Ana"], local_players=("Abuela", "Nieto")).start()
    export = resigned(recording).export()

    after = erased(export, recording.match.creator_id)

    assert not any(name in json.dumps(after) for name in ('"Ana"', "Abuela", "Nieto"))
    assert judge(after, export["receipt"]).valid


def test_a_barred_player_is_erased_while_the_room_is_open_and_the_match_still_verifies(judge):
    recording = Recording("plaga", ["Ana", "Beto", "Dani"]).act(0, RemoveSeat(2, bar=True))
    [dani] = recording.match.barred
    still_open = outcomes(verdict(erased(recording.export(), dani)))

    export = resigned(recording.start()).export()

    assert still_open["erasure"] is None
    assert dani not in json.dumps(erased(export, dani))
    assert outcomes(judge(erased(export, dani), export["receipt"]))["erasure"] is True


@pytest.mark.parametrize("match_version", [1, 2])
def test_a_player_who_had_a_bots_name_can_be_erased(match_version):
    recording = Recording("plaga", ["Bot 1"], match_version=match_version).act(0, AddBot())
    assert recording.match.seats[1].name == "Bot 2"

    assert verdict(erased(recording.act(0, Leave()).export(), recording.match.creator_id)).valid


def test_an_invited_player_whom_the_operator_removes_can_be_erased(judge):
    recording = Recording("plaga", ["Ana"], invite=(GUESTS[0].id,))
    match = recording.match
    export = recording.record(
        withdrawal_act(GUESTS[0].id, match, match.at, by_operator=True)
    ).export()

    assert judge(erased(export, GUESTS[0].id), export["receipt"]).valid


def both_places(entries, **changes):
    entries[0]["command"] |= changes
    entries[0]["events"][0] |= changes


def swap_two_others(entries):
    beto, caro = entries[1:3]
    beto["command"]["player"], caro["command"]["player"] = (
        caro["command"]["player"],
        beto["command"]["player"],
    )
    for entry in (beto, caro):
        player = entry["command"]["player"]
        entry["events"][0] |= {"name": player["name"], "player_id": player["id"]}


def another_entropy(entries):
    entries[3]["command"]["entropy"] = entries[3]["events"][0]["entropy"] = "loaded"


FORGERIES = {
    "another deal": lambda entries: first_event({"entries": entries}, "plaga.cards_drawn")[0][
        "cards"
    ].append("tomate"),
    "another entropy": another_entropy,
    "another clock": lambda entries: both_places(entries, turn_seconds=61),
    "another move": lambda entries: entries[5].update(command={"type": "resign"}),
    "another winner": lambda entries: entries[-1]["events"][-1]["result"].update(winner=9),
    "two others change seats": swap_two_others,
    "a private match made public": lambda entries: both_places(entries, public=True),
}
UNSEEN_IN_VERSION_1 = {"two others change seats", "a private match made public"}


def forged(export, player_id, forge):
    """The operator computes every hash again up to the erased entry, which then hides the seam."""
    last = max(each["version"] for each in erased(export, player_id)["entries"] if "erased" in each)
    forgery = json.loads(json.dumps(export))
    forge(forgery["entries"])
    resealed(forgery | {"entries": forgery["entries"][: last - 1]})
    return erased(forgery, player_id)


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_behind_an_erasure_is_caught(judge, name):
    export, dani = room()

    assert not judge(forged(export, dani, FORGERIES[name]), export["receipt"]).valid


@pytest.mark.parametrize("name", FORGERIES)
def test_version_1_catches_a_forgery_or_says_that_it_cannot(name):
    export, dani = room(match_version=1)

    found = verdict(forged(export, dani, FORGERIES[name]), [export["receipt"]])

    assert found.valid == (name in UNSEEN_IN_VERSION_1)
    assert outcomes(found)["erasure"] is None
    assert "who sat where is not proven" in detail(found, "erasure")


@pytest.mark.parametrize(("match_version", "proven"), [(1, None), (2, False)])
def test_a_deck_that_deals_the_same_is_another_deck(judge, match_version, proven):
    def rename_a_character(entries):
        for options in (entries[0]["command"]["options"], entries[0]["events"][0]["options"]):
            options["deck"]["characters"][0]["name"] = "Another"

    export, dani = room("cazador", match_version=match_version)

    found = judge(forged(export, dani, rename_a_character), export["receipt"])

    assert outcomes(found)["erasure"] is proven
    assert proven is False or "the deck" in detail(found, "erasure")


def test_a_match_cannot_pass_for_version_1_to_escape_its_digest(judge):
    export, dani = room()

    forgery = forged(export, dani, lambda entries: both_places(entries, match_version=1))

    assert "erasure" in faults(judge(forgery, export["receipt"]))


def rename_the_creator(entry):
    entry["command"]["creator"]["name"] = entry["events"][1]["name"] = "Mallory"


@pytest.mark.parametrize(
    "forge",
    [
        rename_the_creator,
        lambda entry: entry["events"][1].update(name="Mallory"),
        lambda entry: entry["command"]["invite"].reverse(),
        lambda entry: entry["events"][0]["fingerprints"].__setitem__(2, "0" * 64),
    ],
)
def test_the_others_in_an_erased_invitation_stay_proven(judge, forge):
    export = invitation()
    after = erased(export, GUESTS[1].id)

    forge(after["entries"][0])

    assert faults(judge(after, export["receipt"]))["erasure"] == 1


@pytest.mark.parametrize(
    "misuse",
    [
        lambda export: export["entries"][1].update(erased=True),
        lambda export: export["entries"][4].update(erased=True),
        lambda export: export["entries"][6].update(erased=True),
        lambda export: export["entries"][3].update(erased=1),
        lambda export: export["entries"][3].update(events=None),
        lambda export: export["entries"][3]["command"]["player"].update(name="Mallory"),
        lambda export: export.update(format="tapete-match/1"),
    ],
)
def test_any_other_use_of_the_mark_fails(judge, misuse):
    export, dani = room(match_version=1)
    after = erased(export, dani)

    misuse(after)

    assert {"chain", "erasure"} <= faults(judge(after, export["receipt"])).keys()


def test_a_receipt_for_an_erased_entry_proves_nothing_alone(judge):
    export, dani = room()

    found = judge(erased(export, dani), receipt_for(export, 4))

    assert found.valid
    assert outcomes(found)["receipts"] is None


def test_a_server_that_records_a_wrong_digest_breaks_the_rules():
    export, _ = room()
    started, version = first_event(export, "match_started")

    started["lobby_digest"] = "0" * 64

    assert faults(verdict(resealed(export))) == {"rules": version}
