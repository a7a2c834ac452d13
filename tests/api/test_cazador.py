"""What CAZADOR asks of the server and PLAGA does not: decks, and cards played out of turn."""

import json
from functools import partial

import pytest

from tests.api.helpers import at_once, plain_move, refused_for, small_deck
from tests.support.api import ok, problem

TRUCES = [{"effect": "truce"}, {"effect": "truce"}]
EARLY_BOOSTS = [{"effect": "boost", "amount": 1, "phases": ["attack"]}] * 2


def recorded_deck(api, match):
    return api.log(match)[0]["events"][0]["options"]["deck"]


def with_deck(deck):
    return {"game": "cazador", "options": {"deck": deck}}


def endless_deck(functions):
    """Too long for a knockout to come before the test is done."""
    return small_deck(characters=200, cards=64, functions=functions)


def next_chance(match, players):
    """Plays until the defender could use a card before the attack. Gives both seats' views."""
    while True:
        views = [player.view(match, seat=seat) for seat, player in enumerate(players)]
        [seat] = views[0]["awaiting"]
        if views[0]["table"]["phase"] == "attack" and views[1 - seat]["legal_moves"]:
            return views[seat], views[1 - seat]
        players[seat].command(match, plain_move(views[seat]), seat=seat)


def test_with_no_deck_the_built_in_one_is_recorded_whole(api, ana):
    built_in = ok(api.get("/v1/games/cazador"))["catalog"]["deck"]
    view = ana.create("cazador")
    assert view["options"] == {"deck_name": built_in["name"]}
    assert recorded_deck(api, view["id"]) == built_in


@pytest.mark.slow
def test_a_custom_deck_is_recorded_whole_played_on_any_node_and_verified(api, other, ana, beto):
    deck = small_deck()
    view = api.started(ana, beto, **with_deck(deck))
    match = view["id"]
    assert view["options"] == {"deck_name": "Mi barrio"}
    assert recorded_deck(other, match)["characters"] == deck["characters"]

    end = other.play(match, [ana.via(other), beto])
    assert end["result"]["reason"] == "knockout"
    assert set(end["table"]["defeated"]) <= {each["id"] for each in deck["characters"]}
    assert "Vecino" in api.get(f"/v1/matches/{match}/transcript").text
    assert ok(api.get(f"/v1/matches/{match}/audit"))["valid"]


def test_a_recorded_deck_can_be_sent_back_as_it_is(api, ana):
    deck = recorded_deck(api, ana.create(**with_deck(small_deck()))["id"])
    assert recorded_deck(api, ana.create(**with_deck(deck))["id"]) == deck


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_deck_is_the_same_however_notepad_saved_it(api, ana, encoding):
    deck = small_deck() | {"name": "Ñandú"}
    text = json.dumps(with_deck(deck), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    saved = ok(ana.request("POST", "/v1/matches", content=text.encode(encoding)), 201)
    plain = ana.create(**with_deck(deck))
    assert recorded_deck(api, saved["id"]) == recorded_deck(api, plain["id"])


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda deck: deck["characters"][3].update(pina=7), "characters[3].pina: 1 to 6"),
        (lambda deck: deck["characters"][3].update(pina="3"), "characters[3].pina"),
        (lambda deck: deck["characters"][1].update(id="vecino_0"), "characters[1].id"),
        (lambda deck: deck["characters"][2].update(name="a\0"), "characters[2].name"),
        (lambda deck: deck["characters"].pop(), "characters"),
        (lambda deck: deck["rompepelotas"][1]["functions"].pop(), "rompepelotas[1].functions"),
        (
            lambda deck: deck["rompepelotas"][0]["functions"][1].update(effect="explode"),
            "rompepelotas[0].functions[1].effect",
        ),
    ],
)
def test_a_bad_deck_is_refused_with_the_path_of_its_field(ana, change, told):
    deck = small_deck()
    change(deck)
    refused_for(ana.post("/v1/matches", with_deck(deck)), f"options.deck.{told}")
    assert ok(ana.get("/v1/players/me/matches"))["items"] == []


def test_on_one_device_a_card_is_played_out_of_turn_by_naming_its_seat(ana):
    match = ana.create(**with_deck(endless_deck(EARLY_BOOSTS)), local_players=["Uno", "Dos"])["id"]
    ana.start(match)
    attacker, defender = next_chance(match, [ana, ana])
    use = defender["legal_moves"][0]

    assert ana.view(match)["table"]["hand"] is None
    refused_for(ana.send(match, use), "seat")
    assert ana.send(match, use, seat=attacker["you"]).json()["rule"] == "card_not_in_hand"
    update = ana.command(match, use, seat=defender["you"])
    assert update["view"]["awaiting"] == [attacker["you"]]
    assert update["view"]["table"]["discards"] == [use["card"]]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("functions", "refusal"),
    [(TRUCES, (409, "not_your_turn")), (EARLY_BOOSTS, (422, "illegal_move"))],
    ids=["the card spoils the attack", "the attack spoils the card"],
)
@pytest.mark.parametrize("pinned", [False, True], ids=["as they come", "with expected_version"])
def test_a_card_out_of_turn_races_the_attack_and_the_log_holds_exactly_those_accepted(
    api, other, ana, beto, functions, refusal, pinned
):
    players = [ana, beto.via(other)]
    match = api.started(*players, **with_deck(endless_deck(functions)))["id"]
    for _ in range(3):
        views = next_chance(match, players)
        version = views[0]["version"]
        racers = [players[view["you"]] for view in views]
        envelope = {"expected_version": version} if pinned else {}

        answers = at_once(
            *(
                partial(racer.send, match, view["legal_moves"][0], **envelope)
                for racer, view in zip(racers, views, strict=True)
            )
        )

        accepted = [answer.json()["entry"]["hash"] for answer in answers if answer.is_success]
        assert sorted(entry["hash"] for entry in api.log(match, version)) == sorted(accepted)
        refused = [problem(answer) for answer in answers if not answer.is_success]
        assert refused in ([[(409, "version_conflict")]] if pinned else [[], [refusal]])
    ana.command(match, "resign")
    assert ok(api.get(f"/v1/matches/{match}/audit"))["valid"]
