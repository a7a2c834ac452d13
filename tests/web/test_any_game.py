"""The table of a game that brings no script: its cards, its forms, its window and its pictures."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.games.installing import examples_on
from tests.support.api import Api, Caller
from tests.support.server import Server
from tests.web.browser import PATIENCE_MS, TALLER, TINY, UNTIL
from tests.web.playing import COMMANDS, ITS_PLAYER, play
from tests.web.test_in_sight import COUNT_FLIGHTS, HIDDEN, out_of_sight
from tests.web.test_pages import faults_in_any_window
from tests.web.tour import INSTALLED, installed_games

NAMES = ("Ana", "Beto", "Caro", "Dani")
MARKUP = "<img src=x onerror=alert`1`>\u202e&"
ANY_IS_CUT_SHORT = "(all) => all.some((each) => each.scrollWidth > each.clientWidth)"
FLOWN = "flown.splice(0).map((card) => card.querySelector('img').src.split('/').at(-1))"


def serving(**games):
    @pytest.fixture(scope="module")
    def api(migrated_database, tmp_path_factory):
        env = {"PYTHONPATH": examples_on(tmp_path_factory.mktemp("games"), **games)}
        with (
            migrated_database() as url,
            Server(database_url=url, env=env) as server,
            Api(server.start().url) as api,
        ):
            yield api

    return api


plain = serving(**INSTALLED, mentiroso="tests.games.examples:UNHURRIED_MENTIROSO")
cards = serving(subasta="tests.games.subasta:WITH_CARDS")
alone = serving(subasta="tests.games.subasta:SOLITAIRE")


def four_phones(newcomer, api, game, partner=None):
    """By seat, once the host has started."""
    phones = {name: newcomer(api.url, device=TALLER) for name in NAMES}
    host = phones["Ana"].open().choose(game, "Online").fill("Your name", "Ana")
    code = host.tap("Create the room").sees(".code").page.locator(".code").text_content()
    for name in NAMES[1:]:
        phones[name].open(f"room/{code}").fill("Your name", name).tap("Join").sees(".lobby")
    expect(host.page.locator(".seats li")).to_have_count(4)
    if partner:
        host.page.get_by_label("Your partner").select_option(label=partner)
        expect(host.page.locator(".seats li", has_text="Team 1")).to_contain_text(["Ana", partner])
    return [phones[seat["name"]] for seat in api.view(host.tap("Start").match)["seats"]]


def test_four_phones_choose_partners_and_finish_brisca_by_tapping_cards(newcomer, plain):
    by_seat = four_phones(newcomer, plain, "brisca", partner="Beto")

    view = play(plain, by_seat, moves=7)
    person = by_seat[view["awaiting"][0]]
    assert [seat["name"] for seat in view["seats"]] == ["Ana", "Caro", "Beto", "Dani"]
    assert person.page.locator(".as-trick .face, .in-hand .face").count() == 6
    assert out_of_sight(person, ".as-trick .face, .in-hand .face, [aria-label=Trumps] .face") == {}
    assert person.resize(TALLER).faults_on_screen() == []
    assert not person.page.locator(".plate .who bdi").evaluate_all(ANY_IS_CUT_SHORT)
    view = play(plain, by_seat)

    assert sum(view["result"]["scores"][:2]) == 120
    for seat, person in enumerate(by_seat):
        told = "You win!" if seat in view["result"]["winners"] else re.compile(" win|A draw")
        expect(person.page.locator(".aftermath .lead")).to_contain_text(told)
    by_seat[1].tap("Audit").reads("Every check that was made holds").tap("Close")

    # Caro asks first, and her partner accepts next, which would seat him as her rival.
    for person in (by_seat[1], by_seat[3], by_seat[0], by_seat[2]):
        person.click(".aftermath > .row > .primary").sees(".lobby")
    expect(by_seat[1].page.locator(".seats li")).to_have_count(4)
    rematch = plain.view(by_seat[1].tap("Start").match)
    assert [seat["name"] for seat in rematch["seats"][::2]] == ["Caro", "Dani"]


def test_four_phones_finish_mentiroso_by_tapping_groups_of_cards(newcomer, plain):
    by_seat = four_phones(newcomer, plain, "mentiroso")
    view = play(plain, by_seat, moves=1)
    caller = by_seat[view["awaiting"][-1]]

    expect(caller.heading).to_have_text("You may answer")
    assert (
        caller.page.locator(".centre .face").evaluate_all(HIDDEN.replace("x + width / 2", "x + 6"))
        == []
    )
    assert caller.faults_on_screen() == []
    caller.tap("Liar!").reads(re.compile("^3 .*: (a lie|true)$"))
    view = play(plain, by_seat)

    assert view["result"]["reason"] == "went_out"
    expect(by_seat[view["result"]["winner"]].page.locator(".lead")).to_contain_text("You win!")


def test_a_card_flies_from_its_seat_and_a_double_tap_only_picks_one(newcomer, plain):
    players = plain.players(2)
    view = plain.started(*players, game="brisca")
    leader, second = (players[(view["awaiting"][0] + places) % 2] for places in (0, 1))
    person = newcomer(plain.url, TALLER, real_time=True, reduced_motion="no-preference")
    person.become(second).sit(view).page.evaluate(COUNT_FLIGHTS)

    def picture(card):
        return f"{card['suit']}-{card['rank']}.svg"

    led = leader.view(view["id"])["legal_moves"][0]
    person.sees_version(leader.command(view["id"], led)["version"])
    assert person.page.evaluate(FLOWN) == [picture(led["card"])]

    held = second.view(view["id"])["table"]["hand"]
    person.sees("html:not([data-settling])").page.locator(".in-hand button").first.dblclick()
    person.sees('.in-hand [aria-pressed="true"]')
    assert person.posted("/commands") == []
    person.click(".in-hand button >> nth=0").sees_version(view["version"] + 2)
    drawn = second.view(view["id"])["table"]["hand"][-1]
    played, *draws = person.page.evaluate(FLOWN)
    assert (played, sorted(draws)) == (picture(held[0]), sorted([picture(drawn), "back.svg"]))


@pytest.mark.parametrize("table", ["plain", "cards"])
def test_each_form_is_one_control_and_a_typed_word_stays_text(newcomer, request, table):
    api = request.getfixturevalue(table)
    ana, beto = api.players(2)
    view = api.started(ana, beto, game="subasta")
    person, rival = (newcomer(api.url, TINY).become(each).sit(view) for each in (ana, beto))
    hand, item = ana.view(view["id"])["table"]["hand"], ".in-hand button, .chip"

    for place in (0, 4, 5):
        person.click(f"{item} >> nth={place}")
    passed = beto.command(view["id"], beto.view(view["id"])["legal_moves"][0])
    # The rival's move has not undone the choice, and a fourth card takes the place of the first.
    person.sees_version(passed["version"]).click(f"{item} >> nth=12").tap("Pass")
    assert person.posted("/commands")[0]["command"]["cards"] == [hand[4], hand[5], hand[12]]

    assert person.page.locator(".options :is(input, select, button)").count() == 2
    person.fill("Amount", "10001").reads("0 to 10000").page.keyboard.press("Enter")
    person.fill("Amount", "9999").tap("Bid").fill("Word", MARKUP).tap("clubs").tap("Say")
    assert len(person.posted("/commands")) == 3
    assert api.view(view["id"])["table"] | {"hand": 0} == {
        "game": "subasta",
        "bids": [9999],
        "words": [MARKUP],
        "hand": 0,
    }
    for each in (person, rival):
        expect(each.page.locator(".board")).to_contain_text(MARKUP.replace("\u202e", ""))
        expect(each.story).to_contain_text("<img src=x")
        assert each.page.locator("img[src=x]").count() == 0
        assert "\u202e" not in each.page.content()


def test_a_move_that_is_made_is_not_left_ready_for_the_next_turn(newcomer, start_server, tmp_path):
    installed = examples_on(tmp_path, subasta="tests.games.subasta:ENDLESS_TALK")
    with Api(start_server(env={"PYTHONPATH": installed}).url) as api:
        ana = api.player()
        person = newcomer(api.url).become(ana).sit(api.started(ana, game="subasta"))

        person.fill("Word", "sol").tap("clubs").tap("Say").sees_version(3)

        expect(person.page.get_by_label("Word")).to_have_value("")
        assert person.page.locator('.chip[aria-pressed="true"]').count() == 0


def test_a_card_lights_its_targets_and_a_long_choice_is_a_menu(newcomer, start_server, tmp_path):
    installed = examples_on(tmp_path, subasta="tests.games.subasta:AIMED")
    with Api(start_server(env={"PYTHONPATH": installed}).url) as api:
        ana = api.player()
        person = newcomer(api.url).become(ana).sit(api.started(ana, game="subasta"))

        person.tap("bolt").tap("heal")
        expect(person.page.locator(".centre .lit")).to_have_count(4)
        person.tap("hearts").tap("Say: word heal; suit hearts").sees_version(3)
        person.page.get_by_label("Amount").select_option(label="17")
        person.tap("Bid").sees_version(4)

        assert [body["command"] for body in person.posted("/commands")] == [
            {"type": "subasta.say", "word": "heal", "suit": "hearts"},
            {"type": "subasta.bid", "amount": 17},
        ]


def test_an_answer_that_comes_second_is_no_error_and_one_device_asks_who_answers(newcomer, plain):
    players = plain.players(3)
    view = plain.started(*players, game="mentiroso")
    leader = players.pop(view["awaiting"][0])
    view = leader.command(view["id"], leader.view(view["id"])["legal_moves"][0])["view"]
    person = newcomer(plain.url).become(players[0]).sit(view)

    def call_first(route):
        players[1].command(view["id"], {"type": "mentiroso.call"})
        route.continue_()

    person.page.route(COMMANDS, call_first, times=1)
    with person.expecting_errors("409"):
        person.tap("Liar!").sees_version(view["version"] + 1)
    assert person.page.locator(".notice").count() == 0

    local = leader.create("mentiroso", local_players=list(NAMES))["id"]
    seat = leader.start(local)["view"]["awaiting"][0]
    view = leader.command(local, leader.view(local, seat=seat)["legal_moves"][0], seat=seat)["view"]
    person = newcomer(plain.url, TINY).become(leader).sit(view)
    asked = [name for name in NAMES if name != NAMES[seat]]
    expect(person.page.locator(".cover .hold")).to_contain_text(asked)
    person.hold(".hold >> nth=2").tap("Liar!").sees_version(view["version"] + 1)
    assert NAMES[plain.log(local)[-1]["seat"]] == asked[2]


def test_a_window_shows_its_seconds_with_no_clock_and_lapses_with_no_warning(newcomer, plain):
    ana, beto = plain.players(2)
    match = plain.started(ana, beto, game="subasta")["id"]
    for mover in (ana, beto, ana):
        view = mover.command(match, mover.view(match)["legal_moves"][0])["view"]
    person = newcomer(plain.url).become(beto).sit(view)

    # It is watched for beforehand, since it is there for only three seconds.
    in_the_window = f'.match[data-version="{view["version"] + 1}"] .status .clock'
    person.page.evaluate(
        f"(wanted) => void (window.seen = ({UNTIL})(wanted))", [in_the_window, PATIENCE_MS]
    )
    version = ana.command(match, view["legal_moves"][0])["version"]

    person.page.evaluate("window.seen")
    person.sees_version(version + 1)
    expect(person.heading).to_have_text("Your turn")
    assert person.page.locator(".warning, .status .clock").count() == 0


def test_a_picture_is_drawn_and_runs_no_script_even_when_it_is_opened_by_itself(newcomer, cards):
    ana, beto = cards.players(2)
    person = newcomer(cards.url).become(ana).sit(cards.started(ana, beto, game="subasta"))
    lot = person.page.get_by_role("img", name="The lot").locator("img")
    assert lot.evaluate("(it) => it.decode().then(() => it.naturalWidth > 0)")

    page = person.context.new_page()
    page.goto(lot.evaluate("(it) => it.src"))

    circle = page.locator("circle")
    assert circle.evaluate("(it) => getComputedStyle(it).fill") == "rgb(0, 0, 255)"
    assert page.locator("#ran").count() == 0
    assert person.page.evaluate("localStorage.ran") is None
    # The test's own scripts meet the sandbox too.
    assert all(re.search("sandbox", error) for error in person.errors)
    person.errors.clear()


@pytest.mark.parametrize(("amount", "told"), [("5", "You win!"), ("0", "You lose")])
def test_a_solitaire_offers_no_rival_and_is_won_or_lost(newcomer, alone, amount, told):
    person = newcomer(alone.url).open()
    box = person.page.get_by_role("region", name="Subasta")

    expect(box.locator("h2 small")).to_have_text("1 player")
    expect(box.get_by_role("link")).to_have_text(["On your own", "Rules"])
    person.choose("subasta", "On your own").tap("Play").sees(".chip")
    me = Caller(alone.http, person.page.evaluate(ITS_PLAYER)["token"])
    me.command(person.match, me.view(person.match)["legal_moves"][0])
    person.fill("Amount", amount).tap("Bid").fill("Word", "sol").tap("hearts").tap("Say")

    expect(person.page.locator(".aftermath .lead")).to_contain_text(told)
    assert "Subasta" not in person.open("leaderboard").page.inner_text("main")


def test_every_screen_is_accessible_and_fits_any_window(newcomer, plain):
    screens = installed_games(plain, partial(newcomer, plain.url, locale="es-AR"))

    faults = {name: faults_in_any_window(person) for name, person in screens}

    assert {name: found for name, found in faults.items() if found} == {}
