import pytest

from app.runtime.signatures import signature_holds
from domain.audit.checks import audit_of
from domain.audit.files import export_in
from domain.registry import GameRegistry
from tests.api.helpers import finished, on_turn, plain_move, refused_for
from tests.api.nodes import Node
from tests.audit.recording import key_of, signature_for
from tests.domain.match.bidding import BIDS
from tests.support.api import Api, ok, problem
from tests.support.signing import signers
from tests.support.tools import eventually

BAD = (403, "bad_signature")


@pytest.fixture
def pair(api):
    return signers(api, "Ana", "Beto")


def export_of(api, match):
    return ok(api.get(f"/v1/matches/{match}/export"))


@pytest.mark.parametrize("game", ["plaga", "cazador"])
def test_a_signed_match_proves_its_authors_and_shows_signatures_only_in_its_export(api, pair, game):
    view = api.started(*pair, game=game, signed=True)
    match = view["id"]
    api.play(match, pair, moves=6)
    pair[1].command(match, "resign")

    assert (view["signed"], [seat["key"] for seat in view["seats"]]) == (
        True,
        [p.key for p in pair],
    )
    export = export_of(api, match)
    assert [(each["version"], each["seen"]) for each in export["signatures"]] == [
        (version, version - 1) for version in range(3, 11)
    ]
    assert api.checks(match)["authors"] is True
    shown = str([export["entries"], pair[0].log(match), pair[0].view(match)])
    assert not any(each["signature"] in shown for each in export["signatures"])


def test_a_signature_for_anything_else_is_refused_and_changes_nothing(api, pair):
    match, other = (api.started(*pair)["id"] for _ in range(2))
    mover, rival = on_turn(view := api.view(match), *pair)
    seat, resign = view["awaiting"][0], {"type": "resign"}
    right = {
        "match_id": match,
        "seat": seat,
        "version": 3,
        "hash_": view["hash"],
        "command": resign,
    }
    wrong = [
        *({"match_id": other}, {"seat": 1 - seat}, {"version": 2}),
        *({"hash_": api.view(other)["hash"]}, {"command": plain_move(mover.view(match))}),
    ]
    signatures = [signature_for(key_of(mover.name), **right | each) for each in wrong]

    for signature in (*signatures, signature_for(key_of(rival.name), **right), "0" * 128):
        assert problem(mover.send(match, resign, expected_version=3, signature=signature)) == BAD

    assert api.view(match)["version"] == 3
    signature = signature_for(key_of(mover.name), **right).upper()
    mover.command(match, resign, expected_version=3, signature=signature)
    assert export_of(api, match)["signatures"][-1]["signature"] == signature.lower()


def test_a_signature_cannot_be_replayed(api, pair):
    match = api.started(*pair, signed=True)["id"]
    mover = on_turn(api.view(match), *pair)[0]
    kept = mover.signed(match, "resign")
    api.play(match, pair, moves=2)

    assert problem(mover.send(match, "resign", **kept)) == (409, "version_conflict")
    assert problem(mover.send(match, "resign", **kept | {"expected_version": 5})) == BAD


def test_only_a_signed_match_refuses_an_unsigned_command(api, pair):
    lobby = api.lobby(*pair, signed=True)["id"]
    assert problem(pair[0].without_key.send(lobby, "start")) == BAD
    pair[0].command(lobby, "add_bot")
    pair[0].command(lobby, {"type": "remove_seat", "seat": 2}, expected_version=3)
    mover = on_turn(pair[0].start(lobby)["view"], *pair)[0].without_key
    assert problem(mover.send(lobby, plain_move(mover.view(lobby)))) == BAD
    assert problem(mover.send(lobby, "resign")) == BAD

    ordinary = api.started(*pair)["id"]
    pair[1].without_key.command(ordinary, "resign")
    assert api.checks(ordinary)["authors"] is None


def test_every_way_to_sit_down_in_a_signed_match_needs_a_key(api, pair):
    ana, beto = pair
    refused_for(ana.post("/v1/matches", {"game": "plaga", "signed": True}), "key")
    refused_for(beto.post(f"/v1/rooms/{ana.create(signed=True)['code']}/join"), "key")
    invitation = ana.create(signed=True, invite=[beto.id])["id"]
    refused_for(beto.post(f"/v1/matches/{invitation}/join"), "key")
    assert beto.accept(invitation)["seats"][1]["key"] == beto.key

    again = f"/v1/matches/{finished(api, *pair, signed=True)}/rematch"
    for player in (beto, ana):
        refused_for(player.post(again), "key")
        view = ok(player.post(again, {"key": player.key.upper()}))
    assert (view["signed"], [seat["key"] for seat in view["seats"]]) == (True, [beto.key, ana.key])


@pytest.mark.parametrize(
    "key",
    [
        "01" + "00" * 31,
        "00" * 31 + "80",
        "ec" + "ff" * 30 + "7f",
        "ee" + "ff" * 31,
        "c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a",
        "26E8958FC2B227B045C3F489F2EF98F0D5DFAC05D3C63339B13802886D53FC85",
    ],
)
def test_a_key_that_anyone_can_sign_for_takes_no_seat(api, ana, beto, key):
    forged = bytes.fromhex("01" + "00" * 63)
    assert any(signature_holds(bytes.fromhex(key), forged, b"%d" % n) for n in range(100))
    room = f"/v1/rooms/{ana.create()['code']}/join"

    for path, body in ((room, {}), ("/v1/matches", {"game": "plaga"})):
        refusal = beto.post(path, body | {"key": key})
        assert (problem(refusal), refusal.json()["field"]) == ((400, "invalid_request"), "key")


def test_what_cannot_be_signed_is_refused_by_name(api, pair):
    ana, beto = pair
    lobby = ana.create()
    beto.without_key.join(lobby["code"])
    assert beto.join(lobby["code"])["seats"][1]["key"] is None
    match, proof = lobby["id"], ana.signed(lobby["id"], "start")

    refused_for(ana.post("/v1/matches", {"game": "plaga", "key": "ab"}), "key")
    refused_for(ana.send(match, "start", signature=proof["signature"]), "expected_version")
    refused_for(ana.send(match, "start", **proof | {"signature": "zz"}), "signature")
    refused_for(ana.send(match, "add_bot", **proof), "signature")
    ana.start(match)
    assert problem(beto.send(match, "resign")) == BAD


def test_a_repeat_gets_the_first_answer_and_another_key_is_another_body(api, pair):
    ana, beto = pair
    body, headers = {"game": "plaga", "key": ana.key}, {"Idempotency-Key": "once"}
    lobby = ok(ana.post("/v1/matches", body, headers), 201)
    assert ok(ana.post("/v1/matches", body, headers), 201) == lobby
    assert ana.post("/v1/matches", body | {"key": beto.key}, headers).status_code == 422
    beto.join(lobby["code"])
    proof = ana.signed(lobby["id"], "start")

    first = ana.command(lobby["id"], "start", key="go", **proof)

    assert ana.command(lobby["id"], "start", key="go", **proof) == first


def test_local_players_sign_with_their_creators_key(api, pair):
    ana = pair[0]
    match = ana.create(signed=True, local_players=["Uno", "Dos"])["id"]
    ana.start(match)
    api.play(match, [ana], moves=3)
    for_seat_0 = ana.signed(match, "resign", seat=0)

    assert problem(ana.send(match, "resign", **for_seat_0 | {"seat": 1})) == BAD
    ana.command(match, "resign", seat=1)
    assert api.checks(match)["authors"] is True


def test_a_player_who_erases_itself_is_resigned_in_the_servers_name(api, pair):
    match = api.started(*pair, signed=True)["id"]
    api.play(match, pair, moves=2)

    assert pair[1].request("DELETE", "/v1/players/me").status_code == 204

    eventually(lambda: api.view(match)["seats"][1]["name"] == "Erased")
    last = export_of(api, match)["entries"][-1]
    assert (last["by"], last["command"]) == ("server", {"type": "resign", "cause": "withdrawn"})
    assert api.view(match)["seats"][1]["key"] == pair[1].key
    checks = api.checks(match)
    assert (checks["authors"], checks["rules"], checks["erasure"]) == (True, True, True)


@pytest.mark.slow
def test_seats_that_move_at_once_sign_the_version_that_they_saw(database_url):
    registry = GameRegistry(BIDS)
    with Node(database_url, registry=registry) as node:
        players = signers(node, "Ana", "Beto", "Caro")
        view = node.started(*players, game="bids", signed=True)
        match, bid = view["id"], {"type": "bids.bid", "amount": 1}
        first = [each.signed(match, bid) for each in players]
        for player, proof in zip(players, first, strict=True):
            player.command(match, bid, **proof)
        assert problem(players[0].send(match, bid, **first[0])) == (409, "version_conflict")
        node.play(match, players)
        export = export_of(node, match)

    def authors():
        checks = audit_of(export_in(export), registry, signature_holds).verdict().checks
        return next((each.ok, each.version) for each in checks if each.name == "authors")

    assert [each["seen"] for each in export["signatures"][1:4]] == [4, 4, 4]
    assert authors() == (True, None)
    # An operator cannot use a seat's first signature for its bid of the second round.
    export["signatures"][4] = export["signatures"][1] | {"version": 8}
    assert authors() == (False, 8)


@pytest.mark.parametrize(
    ("accepted", "packed"),
    [("gzip", True), ("br, GZIP;q=0.5", True), ("gzip;q=0", False), ("identity", False)],
)
def test_an_export_is_compressed_for_a_client_that_accepts_it(api, pair, accepted, packed):
    path = f"/v1/matches/{finished(api, *pair)}/export"

    answer = api.get(path, {"Accept-Encoding": accepted})

    assert answer.headers.get("Content-Encoding") == ("gzip" if packed else None)
    assert "Accept-Encoding" in answer.headers["Vary"]
    assert (int(answer.headers["Content-Length"]) < len(answer.content)) == packed
    assert answer.json()["entries"] == ok(api.get(path))["entries"]


@pytest.mark.slow
def test_a_node_whose_key_was_replaced_signs_nothing_more(start_server, tmp_path):
    (key_file := tmp_path / "key").write_text("11" * 32)
    with Api(start_server().url) as old:
        match = finished(old, *old.players(2))
        paths = ["/v1/feed/receipt", *(f"/v1/matches/{match}/{it}" for it in ("receipt", "export"))]
        assert [old.get(path).status_code for path in paths] == [200] * 3

        with Api(start_server("--signing-key-file", key_file).url) as new:
            assert [new.get(path).status_code for path in paths] == [200] * 3
        assert [problem(old.get(path)) for path in paths] == [(503, "unavailable")] * 3
