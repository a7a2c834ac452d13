"""Both libraries, on a good day: each thing that takes a line."""

import json

import pytest

from domain.installed import REGISTRY
from tests.clients.library import Library, Problem, checks_of
from tests.competition.helpers import TERMS
from tests.matchmaking.helpers import invitations, join, seek, seeks
from tests.support.api import Caller, ok
from tests.support.tools import eventually
from tests.talk.helpers import say


def as_caller(api, me):
    return Caller(api.http, me.token, me.id)


@pytest.fixture
def me(library, api):
    return library.connect(api.url, name="Ana")


@pytest.mark.parametrize("game", [game.id for game in REGISTRY])
def test_a_whole_match_against_a_bot_proves_every_check(me, game, tmp_path):
    match, versions = me.create(game=game, bots=["hard"]), []
    match.start()

    for update in match.updates():
        versions.append(update["version"])
        if (view := update["view"])["you"] in view["awaiting"]:
            match.play(view["legal_moves"][0], view)

    assert versions == list(range(versions[0], len(match.log()) + 1))
    evidence = match.evidence()
    assert set(checks_of(evidence, tmp_path).values()) == {True}
    assert evidence["player_key"] == me.key()
    assert 3 <= len(evidence["receipts"]) <= 32


def test_talk_and_a_block_each_take_a_line(me, beto):
    match = me.create(game="plaga")
    beto.join(match.code)
    news = iter(me.updates(messages=True))
    next(news)

    mine = match.say("wait for me")
    ok(say(beto, match.id, "no"), 201)

    heard = (each["message"] for each in news if each["type"] == "message")
    assert [next(heard), next(heard)] == match.messages() == [mine, *match.messages(after=1)]
    assert list(me.list("/v1/matches/{id}/messages", id=match.id, limit=1)) == match.messages()
    assert me.request("PUT", "/v1/players/me/blocks/{id}", id=beto.id) is None
    assert match.messages() == [mine]


def test_a_stale_move_gives_nothing_and_a_wrong_one_its_rule(me, beto):
    match = me.create(game="plaga", local_players=["Uno", "Dos"])
    view = match.view(seat=match.start()["view"]["awaiting"][0])
    move = {"type": "plaga.compost", "cards": view["table"]["hand"][:1]}

    with pytest.raises(Problem) as refused:
        match.play(move | {"cards": view["table"]["hand"] * 2}, view)
    assert match.play(move, view)["version"] == view["version"] + 1
    assert match.play(move, view) is None

    assert (refused.value.code, refused.value.status) == ("illegal_move", 422)
    assert refused.value.rule == "compost_count"
    with pytest.raises(Problem) as refused:
        me.create(game="plaga", turn_seconds=0)
    assert (refused.value.code, refused.value.field) == ("invalid_request", "turn_seconds")


def test_one_device_signs_for_each_of_its_seats_and_their_rematch(me, tmp_path):
    match = me.create(game="cazador", local_players=["Uno", "Dos"], signed=True)
    for each in (lambda: match, lambda: match.rematch()):
        played = each()
        view = played.view(seat=played.start()["view"]["awaiting"][0])
        played.play(view["legal_moves"][0], view)
        played.resign(seat=1)

        assert set(checks_of(played.evidence(), tmp_path).values()) == {True}


def test_a_folder_brings_back_the_player_its_key_and_its_receipts(library, api, tmp_path):
    settings = {"name": "Ñu / ..", "store": tmp_path / "store"}
    me = library.connect(api.url, **settings)
    match = me.create(game="plaga", local_players=["Uno", "Dos"], signed=True)
    match.start()
    eventually(lambda: len(match.kept()["receipts"]) == 2)
    library.restart()

    for language in ("javascript", "python"):
        other = Library(language)
        again = other.connect(api.url, **settings)
        assert (again.id, len(again.match(match.id).kept()["receipts"])) == (me.id, 2)
        assert again.key() == api.view(match.id)["seats"][0]["key"]
        other.kill()

    match = library.connect(api.url, **settings).match(match.id)
    match.resign(seat=0)
    assert set(checks_of(match.evidence(), tmp_path).values()) == {True}
    assert {each.stat().st_mode & 0o077 for each in (tmp_path / "store").iterdir()} == {0}


def test_a_store_sends_no_server_anothers_token_and_drops_none(library, api, relay, tmp_path):
    me = library.connect(api.url, name="Ana", store=tmp_path)
    assert library.connect(relay.url, name="Ana", store=tmp_path).id != me.id
    me.request("DELETE", "/v1/players/me")

    def complaint():
        try:
            library.connect(api.url, name="Ana", store=tmp_path)
        except Problem as problem:
            return problem.detail

    name = eventually(complaint).split("delete ")[1].split()[0]
    assert json.loads((tmp_path / name).read_text()) == me.token


def test_another_device_plays_unsigned_and_claims_no_key(library, api, me, beto, tmp_path):
    lobby = beto.create()
    me.join(lobby["code"])
    match = library.connect(api.url, token=f"{me.token}\r\n").join(lobby["code"])
    beto.start(match.id)

    match.resign()

    evidence = match.evidence()
    assert (evidence["player_key"], checks_of(evidence, tmp_path)["authors"]) == (None, None)


def test_invitations_come_on_my_stream_and_are_answered(me, api, beto, caro):
    news = me.updates()
    wanted, unwanted = (each.create(invite=[me.id])["id"] for each in (beto, caro))
    assert {news.next()["match"]["id"] for _ in range(2)} == {wanted, unwanted}
    assert [each["id"] for each in me.invitations()] == [unwanted, wanted]

    me.decline(unwanted)
    match = me.accept(wanted)

    assert next(it for it in news if it.get("view", {}).get("table"))["view"]["id"] == match.id
    assert api.view(unwanted)["result"]["reason"] == "declined"
    match.resign()
    assert api.checks(wanted)["deal"] is True


def test_a_seek_takes_no_challenge_and_outlasts_a_rival_who_declines(library, start_node):
    node = start_node()
    me, (beto, caro, dani) = library.connect(node.url, name="Ana"), node.players(3)
    challenge = dani.create(invite=[me.id], turn_seconds=30)["id"]

    seeking = me.begin("seek", game="plaga", seats=2, turn_seconds=30)
    seek(beto, turn_seconds=30)
    [first] = invitations(beto, wait=30)
    eventually(lambda: node.view(first["id"])["seats"])
    ok(beto.post(f"/v1/matches/{first['id']}/decline"))
    seek(caro, turn_seconds=30)
    [second] = invitations(caro, wait=30)
    ok(join(caro, second["id"]))

    assert seeking.answer().id == second["id"]
    assert [each["id"] for each in me.invitations()] == [challenge]
    assert seeks(as_caller(node, me)) == []


def test_a_seek_gives_its_match_although_another_task_accepted_it(library, start_node):
    node = start_node()
    me, beto = library.connect(node.url, name="Ana"), node.players(1)[0]
    elsewhere = as_caller(node, me)
    # While a challenge waits, the library asks once a second, so the test is the quicker.
    beto.create(invite=[me.id])

    for _ in range(2):
        seeking = me.begin("seek", game="plaga", seats=2, turn_seconds=30)
        eventually(lambda: seeks(elsewhere))
        seek(beto)
        [pairing] = invitations(beto, wait=30)
        join(elsewhere, pairing["id"])
        ok(join(beto, pairing["id"]))

        assert seeking.answer().id == pairing["id"]
        assert seeks(elsewhere) == []


def test_cancelling_takes_a_seek_away_and_ends_a_stream(library, start_node):
    node = start_node()
    me = library.connect(node.url, name="Ana")
    seeking = me.begin("seek", game="plaga", seats=2, turn_seconds=30)
    listening = me.updates().begin("next")
    eventually(lambda: seeks(as_caller(node, me)))

    for call in (seeking, listening):
        call.abort()
        with pytest.raises(Problem, match=r"^cancelled"):
            call.answer()

    assert seeks(as_caller(node, me)) == []


def test_a_tournament_gives_each_of_my_matches_also_after_a_restart(library, api, me, beto, caro):
    cup = me.request("POST", "/v1/tournaments", body=TERMS)["id"]
    me.enter(cup)
    for rival in (beto, caro):
        ok(rival.post(f"/v1/tournaments/{cup}/entries"), 201)
    me.request("POST", "/v1/tournaments/{id}/start", id=cup)

    def rivals_answer():
        """They accept all, and Caro gives up against Beto."""
        for rival in (beto, caro):
            for match in invitations(rival):
                view = ok(join(rival, match["id"]))
                if view["table"] and me.id not in json.dumps(view):
                    caro.command(view["id"], "resign")

    def next_of(matches):
        call = matches.begin("next")
        eventually(lambda: rivals_answer() or call.done(), seconds=60)
        return call.answer()

    first, matches, played = next_of(me.tournament(cup)), me.tournament(cup), []
    while match := next_of(matches):
        played.append(match.id)
        eventually(lambda match=match: rivals_answer() or match.view()["table"])
        match.resign()

    assert (len(set(played)), played[0]) == (2, first.id)
    assert me.request("GET", "/v1/tournaments/{id}", id=cup)["status"] == "finished"


def test_a_tournament_has_no_more_matches_for_one_who_has_withdrawn(api, me):
    cup = me.request("POST", "/v1/tournaments", body=TERMS)["id"]
    waiting = me.tournament(cup).begin("next")
    eventually(lambda: me.request("GET", "/v1/tournaments/{id}", id=cup)["standings"])

    me.request("DELETE", "/v1/tournaments/{id}/entries/me", id=cup)

    assert waiting.answer() is None


def test_everyday_slips_are_named(library, api, me):
    match = me.create(game="plaga", bots=["easy"])
    update = match.start()
    slips = {
        "^room_not_found": [lambda: me.join(""), lambda: me.join("a/b")],
        "takes a view": [lambda: match.updates(after=1).next()],
        "takes a move": [lambda: match.play({"type": "resign"}, update)],
        "^not_tapete.*/docs is a page": [lambda: library.connect(f"{api.url}/docs", name="Ana")],
    }
    for words, calls in slips.items():
        for call in calls:
            with pytest.raises(Problem, match=words):
                call()


def test_any_route_is_one_call_and_a_list_has_every_page(me, api):
    made = [me.create(game="plaga").id for _ in range(3)]

    listed = me.list("/v1/players/me/matches", limit=2, status="lobby")

    assert [each["id"] for each in listed] == made[::-1]
    assert me.request("PATCH", "/v1/players/me", body={"name": "Eva"})["name"] == "Eva"
    assert "Ana" in me.request("GET", "/v1/matches/{id}/transcript", id=made[0], lang="es")
    with pytest.raises(Problem, match=r"^(player_)?not_found"):
        me.request("GET", "/v1/players/{id}", id="me/devices?")
