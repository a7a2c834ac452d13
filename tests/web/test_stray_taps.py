"""A tap or a key that was meant for one control does nothing to the next. Time is real here."""

import random

from playwright.sync_api import expect

from tests.matchmaking.helpers import invited
from tests.talk.helpers import texts
from tests.web.browser import DESKTOP, READY, SMALL, TINY
from tests.web.conditions import AT_ITS_WORST, everywhere, under
from tests.web.playing import COMMANDS, CONTINUE

# Notes each hand that opens with no press held down for half a second before it.
WATCH_HANDS = """() => {
  let [downAt, allowed, open] = [null, false, false];
  window.leaks = [];
  window.hands = 0;
  const heldLong = ({ timeStamp }) => downAt !== null && timeStamp - downAt > 500;
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, (event) => event.repeat || (downAt = event.timeStamp), true);
  for (const type of ["pointerup", "keyup"])
    addEventListener(type, (event) => {
      allowed ||= !open && heldLong(event);
      downAt = null;
    }, true);
  let holder = null;
  new MutationObserver(() => {
    const shown = document.querySelector(".hand")?.dataset.spot ?? null;
    if (shown && shown !== holder) {
      hands += 1;
      if (!allowed && !heldLong({ timeStamp: performance.now() })) leaks.push(shown);
      allowed = false;
    }
    [holder, open] = [shown, shown !== null];
  }).observe(document, { subtree: true, childList: true, attributes: true });
}"""
SENT = ".heard:has(.message):not(:has(.unsent))"
# From within the page, so that a slow machine cannot bring the second tap late.
TAP_AGAIN_ONCE_SENT = f"""([clientX, clientY]) => new MutationObserver((_, watcher) => {{
  if (!document.querySelector("{SENT}")) return;
  watcher.disconnect();
  const tap = new MouseEvent("click", {{ clientX, clientY, detail: 2, bubbles: true }});
  document.elementFromPoint(clientX, clientY).dispatchEvent(tap);
}}).observe(document, {{ subtree: true, childList: true }})"""


def centre(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@under(AT_ITS_WORST)
def test_no_tap_or_key_at_any_moment_opens_a_hand(newcomer, api):
    chance, ana = random.Random(19), api.player()
    view = api.started(ana, local_players=["Ana", "Beto", "Caro", "Dani"], turn_seconds=3)
    person = newcomer(real_time=True).become(ana).open(f"match/{view['id']}")
    page = person.sees(".cover").page
    opener = centre(page.locator(".hold"))
    page.evaluate(WATCH_HANDS)

    def stray():
        in_the_dock = chance.uniform(5, 315), chance.uniform(350, 455)
        chance.choice(
            [
                lambda: page.touchscreen.tap(*opener),
                lambda: page.touchscreen.tap(*in_the_dock),
                lambda: page.mouse.dblclick(*opener),
                lambda: page.keyboard.press("Enter"),
                lambda: page.keyboard.press("Space"),
            ]
        )()
        page.wait_for_timeout(chance.choice([0, 40, 150, 400]))

    # A stray move may meet a timeout, which the server refuses.
    with person.expecting_errors("409"):
        while api.view(view["id"])["version"] < view["version"] + 5 or not page.evaluate("hands"):
            for _ in range(6):
                stray()
            if page.locator(".hold").count():
                page.locator(".hold").focus()
                page.keyboard.down("Enter")
                page.wait_for_timeout(900)
                page.keyboard.up("Enter")

    assert page.evaluate("leaks") == []


@everywhere
def test_a_hand_is_hidden_at_once_while_a_move_waits_on_the_network(newcomer, api):
    ana = api.player()
    view = api.started(ana, local_players=["Ana", "Beto"])
    person = newcomer().become(ana).sit(view).hold()
    waiting = []
    person.page.route(COMMANDS, lambda route: waiting.append(route))
    person.tap("Compost…").click(person.hand.first)
    with person.page.expect_request(COMMANDS):
        person.page.locator(".holding .primary").click()

    person.button("Hide my cards").click()

    assert person.hand.count() == 0
    waiting[0].continue_()
    assert person.sees_version(view["version"] + 1).hand.count() == 0


def test_no_connection_does_not_cover_the_button_that_hides_a_hand(newcomer, api):
    ana = api.player()
    view = api.started(ana, local_players=["Ana", "Beto"])
    person = newcomer(device=TINY).become(ana).sit(view).hold()
    person.tap("Compost…").click(person.hand.first)

    with person.expecting_errors("net::ERR_FAILED"):
        person.page.route("**/v1/**", lambda route: route.abort())
        person.page.locator(".holding .primary").click()
        person.reads("No connection").button("Hide my cards").click()
        assert person.hand.count() == 0
        person.page.unroute_all()
        person.sees_version(view["version"] + 1)


def test_a_key_that_stays_down_does_not_play_the_hand_that_it_opened(newcomer, api):
    ana = api.player()
    view = api.started(ana, game="cazador", local_players=["Ana", "Beto"])
    person = newcomer(device=DESKTOP).become(ana).sit(view)
    person.page.locator(".hold").focus()
    person.page.keyboard.down("Enter")
    expect(person.page.locator(".attack:focus")).to_have_count(1)

    for _ in range(5):
        person.page.keyboard.down("Enter")
    person.page.keyboard.up("Enter")

    assert person.posted("/commands") == []


def test_a_burst_of_taps_on_a_cross_frees_one_seat(newcomer, api):
    ana = api.player()
    lobby = ana.create(bots=["easy"] * 4)
    person = newcomer(device=SMALL, real_time=True).become(ana)
    person.open(f"match/{lobby['id']}").sees(".lobby")
    cross = person.page.locator(".seats .round").first
    cross.evaluate("(cross) => cross.scrollIntoView({ block: 'center' })")
    x, y = centre(cross)

    # From within the page, so that a busy machine cannot stretch the gaps between them.
    person.page.evaluate(
        """async ([clientX, clientY]) => {
          for (let taps = 0; taps < 5; taps += 1) {
            const tap = new MouseEvent("click", { clientX, clientY, detail: 1, bubbles: true });
            document.elementFromPoint(clientX, clientY).dispatchEvent(tap);
            await new Promise((resolve) => setTimeout(resolve, 350));
          }
        }""",
        [x, y],
    )

    expect(person.page.locator(".seats li")).to_have_count(4)
    assert len(person.posted("/commands")) == 1


def test_a_call_that_has_only_just_come_takes_no_tap(newcomer, ana, beto):
    person = newcomer(device=SMALL, real_time=True).become(ana).open("rules/plaga")
    person.page.evaluate("""() => new MutationObserver((_, watcher) => {
      const accept = document.querySelector(".call .primary");
      if (!accept) return;
      watcher.disconnect();
      const { x, y } = accept.getBoundingClientRect();
      const tap = { clientX: x + 9, clientY: y + 9, detail: 1, bubbles: true };
      accept.dispatchEvent(new MouseEvent("click", tap));
    }).observe(document, { subtree: true, childList: true })""")

    invited(beto, ana)

    assert person.reads("awaits you").sees(READY).posted("/join") == []
    person.tap("Accept").sees(".hand")


def test_lifting_the_finger_from_a_hold_taps_nothing(newcomer, ana, api):
    view = api.started(ana, game="cazador", local_players=["Ana", "Beto"])
    person = newcomer(device=SMALL, real_time=True).become(ana).sit(view).sees(".hold")
    person.page.locator(".hold.primary").hover()
    person.page.mouse.down()
    attack = person.sees(".attack").sees(READY).page.locator(".attack").first

    # A phone sends its click to what is under the finger by then, and a mouse does not.
    person.page.mouse.up()
    attack.dispatch_event("click")

    assert person.posted("/commands") == []
    assert person.click(attack).posted("/commands")


def test_a_duels_result_stays_with_no_clock_and_no_hand_opens_after_it(newcomer, ana, api):
    view = api.started(ana, game="cazador", local_players=["Ana", "Beto"])
    person = newcomer().become(ana).sit(view)

    for _ in range(4):
        while not person.page.locator(CONTINUE).count():
            if person.page.locator(".cover").count():
                person.hold()
            person.click(".moves button >> nth=0")
        person.let_time_pass()
        events = [event["type"] for entry in api.log(view["id"]) for event in entry["events"]]
        assert events.count("cazador.duel_started") == events.count("cazador.duel_settled") + 1
        next_duel = api.get(f"/v1/matches/{view['id']}/transcript").text.strip().splitlines()[-1]
        latest = person.page.locator(".story p").last
        expect(latest).not_to_contain_text(next_duel.partition(". ")[2])

        expect(person.click(CONTINUE).page.locator(".cover")).to_be_visible()
        expect(latest).to_contain_text(next_duel.partition(". ")[2])


def test_the_cover_warns_of_timeouts_and_numbers_are_in_my_language(newcomer, ana, api):
    view = api.started(ana, local_players=["Player 1", "Player 2"], turn_seconds=2)

    person = newcomer(locale="es").become(ana).open(f"match/{view['id']}")

    person.reads("Se te acabó el tiempo").reads("Pasa el dispositivo a Jugador")
    expect(person.page.locator("main")).not_to_contain_text("Player")


def test_a_double_tap_on_a_quick_phrase_says_it_once(newcomer, turn):
    player, view = turn
    person = newcomer(real_time=True).become(player).sit(view).click(".opener")
    phrase = centre(person.button("Hello!"))
    person.page.evaluate(TAP_AGAIN_ONCE_SENT, phrase)

    person.page.touchscreen.tap(*phrase)

    person.sees(SENT)
    person.tap("Wait for me").sees(f"{SENT} .message + .message")
    assert texts(player, view["id"]) == ["Hello!", "Wait for me"]
