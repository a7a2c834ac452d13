"""One player on several devices: link codes, recovery codes, and ending a device."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import pytest

from tests.admin.keys import operator_of
from tests.support.api import Caller, ok, problem
from tests.support.database import sql
from tests.support.tools import eventually

ME = "/v1/players/me"


def link(player):
    return ok(player.post(f"{ME}/links"), 201)["code"]


def recovery_code(player):
    return ok(player.post(f"{ME}/recovery-code"), 201)["code"]


def redeem(api, code):
    made = ok(api.post("/v1/tokens", {"code": code}), 201)
    return Caller(api.http, **made)


def is_refused(api, code):
    return problem(api.post("/v1/tokens", {"code": code})) == (404, "code_not_found")


def devices(player):
    return ok(player.get(f"{ME}/devices"))["items"]


def end(player, device):
    [own] = [each for each in devices(device) if each["current"]]
    assert player.request("DELETE", f"{ME}/devices/{own['id']}").status_code == 204


@pytest.mark.parametrize("make", [link, recovery_code])
def test_a_code_gives_the_same_seats_on_another_device_once(api, other, ana, beto, make):
    match = api.started(ana, beto)["id"]
    code = make(ana)
    phone = redeem(other, code)
    assert (phone.id, phone.name) == (ana.id, "Ana")
    assert phone.view(match) == ana.view(match)
    assert is_refused(api, code)
    listed = [(each["current"], each["by_operator"]) for each in devices(phone)]
    assert listed == [(False, False), (True, False)]


def test_codes_have_60_and_100_random_bits(ana):
    group = "[0-9A-HJKMNP-TV-Z]{4}"
    assert re.fullmatch("-".join([group] * 3), link(ana))
    assert re.fullmatch("-".join([group] * 5), recovery_code(ana))


@pytest.mark.parametrize(
    "retype",
    [
        str.lower,
        lambda code: code.replace("-", ""),
        lambda code: " \ufeff" + code.replace("-", " \u2013 ") + "\r\n",
        lambda code: code.replace("0", "O").replace("1", "l"),
    ],
)
def test_a_code_works_as_people_type_it(api, ana, retype):
    assert redeem(api, retype(recovery_code(ana))).id == ana.id


@pytest.mark.parametrize("code", ["", "----", "\x00", "7K3M-Q9TD-X2BF", "ñ" * 200])
def test_anything_else_is_no_code(api, code):
    assert is_refused(api, code)


def test_of_many_who_race_for_a_code_on_two_nodes_one_wins(api, other, ana):
    code = link(ana)
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda node: node.post("/v1/tokens", {"code": code}), [api, other] * 4)
    assert sorted(each.status_code for each in answers) == [201] + [404] * 7
    assert len(devices(ana)) == 2


def test_a_link_lasts_ten_minutes_and_a_recovery_code_for_ever(timed):
    ana = timed.player()
    made, late, kept = ok(ana.post(f"{ME}/links"), 201), link(ana), recovery_code(ana)
    assert datetime.fromisoformat(made["expires_at"]) == timed.clock.now + timedelta(minutes=10)
    timed.clock.advance(seconds=599)
    redeem(timed, made["code"])
    timed.clock.advance(seconds=1)
    assert is_refused(timed, late)
    timed.clock.advance(days=400)
    redeem(timed, kept)


def test_a_recovery_code_replaces_the_last_and_leaves_links_alone(api, ana):
    first, linking, second = recovery_code(ana), link(ana), recovery_code(ana)
    assert is_refused(api, first)
    assert redeem(api, second).id == redeem(api, linking).id == ana.id


def test_codes_are_stored_hashed_and_never_logged(server, api, ana):
    codes = [link(ana), recovery_code(ana)]
    stored = sql(server.database_url, "SELECT * FROM player_codes WHERE player_id = $1", ana.id)
    assert len(stored) == 2
    for code in codes:
        redeem(api, code)
        assert is_refused(api, code)
    api.get("/v1/keys", {"X-Request-Id": ana.id})
    eventually(lambda: ana.id in server.log)
    for code in (*codes, *(each.replace("-", "") for each in codes)):
        assert code not in repr(stored) + server.log


def test_past_the_limit_of_misses_not_even_the_right_code_is_tried(start_node):
    node = start_node(rate_limits=True, room_misses_per_hour=3)
    code = link(node.player())
    assert all(is_refused(node, f"wrong {number}") for number in range(3))
    assert problem(node.post("/v1/tokens", {"code": code})) == (429, "rate_limited")
    redeem(start_node(), code)


def test_ending_a_device_ends_its_streams_tickets_and_codes_on_every_node(api, other, ana, beto):
    match = api.started(ana, beto)["id"]
    phone = redeem(other, link(ana))
    its_codes, my_code, ticket = [link(phone), recovery_code(phone)], link(ana), phone.ticket(match)
    with phone.stream(match) as by_token, other.stream(match, ticket=ticket) as by_ticket:
        next(by_token), next(by_ticket)
        end(ana, phone)
        assert list(by_token) == list(by_ticket) == []
    assert phone.get(f"/v1/matches/{match}").status_code == 401
    assert other.get(f"/v1/matches/{match}/stream", ticket=ticket).status_code == 401
    assert all(is_refused(api, code) for code in its_codes)
    assert len(devices(ana)) == 1
    redeem(api, my_code)


def test_a_recovery_code_outlives_the_sign_out_of_its_own_device_and_a_link_does_not(api, ana):
    kept, linking = recovery_code(ana), link(ana)

    end(ana, ana)

    assert is_refused(api, linking)
    assert redeem(api, kept).id == ana.id


def test_a_player_is_told_of_its_recovery_code_and_which_device_made_it(timed):
    ana = timed.player()
    phone = redeem(timed, link(ana))
    assert ok(ana.get(ME))["recovery_code_at"] is None

    recovery_code(phone)

    assert datetime.fromisoformat(ok(ana.get(ME))["recovery_code_at"]) == timed.clock.now
    assert [each["made_recovery_code"] for each in devices(ana)] == [False, True]
    end(ana, phone)
    assert ok(ana.get(ME))["recovery_code_at"] is None


def test_a_device_shows_the_day_of_its_last_use(timed):
    ana = timed.player()
    phone = redeem(timed, link(ana))

    def days():
        return [each["last_used_on"] for each in devices(ana)]

    first = str(timed.clock.now.date())
    assert days() == [first, None]
    ok(phone.get(f"{ME}/matches"))
    eventually(lambda: days() == [first, first])
    timed.clock.advance(days=3)
    later = str(timed.clock.now.date())
    assert days() == [later, first]
    ok(phone.get(f"{ME}/matches"))
    eventually(lambda: days() == [later, later])


def with_key(api, code, key="retry"):
    return api.post("/v1/tokens", {"code": code}, {"Idempotency-Key": key})


@pytest.mark.parametrize("make", [link, recovery_code])
def test_the_same_code_and_key_give_the_same_token_for_ten_minutes(timed, make):
    ana = timed.player()
    code = make(ana)
    first = ok(with_key(timed, code), 201)

    timed.clock.advance(seconds=599)

    assert ok(with_key(timed, code.lower()), 201) == first
    assert len(devices(Caller(timed.http, **first))) == 2
    assert ok(ana.get(ME))["recovery_code_at"] is None
    assert is_refused(timed, code) and is_refused(timed, f"{code}:retry")
    assert problem(with_key(timed, code, "another")) == (404, "code_not_found")
    timed.clock.advance(seconds=1)
    assert problem(with_key(timed, code)) == (404, "code_not_found")


def test_repeats_that_race_get_one_token_until_its_device_is_ended(api, other, ana):
    code = recovery_code(ana)
    with ThreadPoolExecutor(8) as pool:
        answers = [
            ok(each, 201) for each in pool.map(lambda at: with_key(at, code), [api, other] * 4)
        ]

    assert answers == answers[:1] * 8
    end(ana, Caller(api.http, **answers[0]))
    assert problem(with_key(api, code)) == (404, "code_not_found")


def test_an_ended_device_cannot_come_back_with_a_token_that_it_put_by(api, ana):
    thief = redeem(api, link(ana))
    put_by = Caller(api.http, ok(thief.post(f"{ME}/token"), 201)["token"])
    end(ana, thief)
    assert put_by.get(ME).status_code == 401
    ok(ana.get(ME))


def test_a_player_can_end_only_its_own_devices(ana, beto):
    for device in (devices(beto)[0]["id"], "nonsense"):
        assert problem(ana.request("DELETE", f"{ME}/devices/{device}")) == (404, "not_found")
    ok(beto.get(ME))
    end(ana, ana)
    assert ana.get(ME).status_code == 401


def test_replacing_the_token_ends_every_other_device_and_every_code(api, other, ana):
    phone = redeem(other, link(ana))
    codes = [link(phone), recovery_code(ana)]
    new = Caller(api.http, ok(ana.post(f"{ME}/token"), 201)["token"])
    assert [each["current"] for each in devices(new)] == [True]
    assert all(is_refused(api, code) for code in codes)
    eventually(lambda: phone.get(f"{ME}/matches").status_code == 401)


def test_a_new_name_is_for_the_seats_taken_from_then_on_at_any_node(other, ana):
    before = ana.via(other).create()
    renamed = ok(ana.request("PATCH", ME, json={"name": " Anita "}))
    assert renamed == {"id": ana.id, "name": "Anita"}
    assert ok(ana.via(other).get(ME)) == renamed | {"recovery_code_at": None}
    assert ana.via(other).create()["seats"][0]["name"] == "Anita"
    assert ana.view(before["id"])["seats"][0]["name"] == "Ana"
    assert problem(ana.request("PATCH", ME, json={"name": " "})) == (400, "invalid_request")


def test_with_sign_up_closed_only_the_operator_makes_players(start_node):
    node = start_node(signup="closed")
    assert problem(node.post("/v1/players", {"name": "Ana"})) == (403, "signup_closed")
    ana = Caller(node.http, **ok(operator_of(node).post("/v1/admin/players", {"name": "Ana"}), 201))
    assert redeem(node, link(ana)).create()["seats"][0]["player_id"] == ana.id
