from tests.api.helpers import names
from tests.support.api import ok, problem

NO_ROOM = (404, "room_not_found")


def bar(host, match, seat=1):
    command = {"type": "remove_seat", "seat": seat, "bar": True}
    return host.command(match, command, expected_version=host.view(match)["version"])["view"]


def knock(player, code):
    return player.post(f"/v1/rooms/{code}/join")


def test_barring_keeps_the_player_out_and_changes_the_code_on_every_node(
    node, other, ana, beto, caro
):
    room = node.lobby(ana, beto)
    match, old = room["id"], room["code"]

    new = bar(ana.via(other), match)["code"]

    assert new != old
    for via in (node, other):
        assert problem(knock(caro.via(via), old)) == problem(via.get(f"/v1/rooms/{old}")) == NO_ROOM
        assert problem(knock(beto.via(via), new)) == (403, "barred")
        assert ana.via(via).view(match)["code"] == ok(via.get(f"/v1/rooms/{new}"))["code"] == new
    assert ok(ana.get("/v1/players/me/matches"))["items"][0]["code"] == new
    assert names(caro.join(new.lower())) == ["Ana", "Caro"]

    assert bar(ana, match)["code"] not in (old, new)
    assert problem(knock(node.player(), new)) == NO_ROOM


def test_a_barred_player_cannot_read_the_new_code_from_an_old_version(node, ana, beto):
    room = node.lobby(ana, beto)
    ana.command(room["id"], "leave")
    beto.command(room["id"], "add_bot", key="mine")
    ana.join(room["code"])

    new = bar(beto, room["id"], seat=0)
    assert new["code"] is None

    assert beto.command(room["id"], "add_bot", key="mine")["view"]["code"] is None
    assert ana.view(room["id"])["code"] not in (None, room["code"])
