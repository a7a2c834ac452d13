"""Every screen of the client, with names as awkward as can be: for axe-core, and for a camera.

Each tour yields `(name, person)` with that screen showing. `newcomer()` gives a fresh browser.
"""

from tests.api.helpers import make_plain_move
from tests.matchmaking.helpers import invitations, join, seek
from tests.support.api import ok
from tests.talk.helpers import UNRULY, say
from tests.web.positions import lively_gardens, open_duel, plays, rated_match, reach

INSTALLED = {"subasta": "tests.games.subasta:GAME"}
AWKWARD_NAMES = [
    "María de los Ángeles Etchegaray",
    "W" * 32,
    "Ω",
    "<b>Ñandú</b> & co",
    "Bartolomé Fernández de la Vega",
    "Fito",
]


def round_the_tables(api, newcomer):
    players = [api.player(name) for name in AWKWARD_NAMES]
    lobby = api.lobby(*players, turn_seconds=60)
    other = api.lobby(*players[1:5], public=True)
    api.started(*players[:2], game="cazador")
    players[4].create("cazador", invite=[players[5].id], turn_seconds=120)
    person = newcomer().become(players[5])
    yield "home-called", person.open().sees(".call")
    yield "invitations", person.open("matches")
    person = newcomer()
    for name, path in {
        "home": "",
        "public": "public",
        "room-full": f"room/{lobby['code']}",
    }.items():
        yield name, person.open(path)
    person = newcomer().become(players[0])
    for name, path in {
        "new-bot": "new/plaga/bot",
        "new-online": "new/cazador/online",
        "new-local": "new/plaga/local",
        "room": f"room/{other['code']}",
        "my-matches": "matches",
        "rules-plaga": "rules/plaga",
        "rules-cazador": "rules/cazador",
        "not-found": "new/chess/bot",
    }.items():
        yield name, person.open(path)
    yield "lobby", person.open(f"match/{lobby['id']}")
    yield "lobby-remove", person.click(".seats .round >> nth=0")
    person.page.keyboard.press("Escape")
    local = api.started(players[0], local_players=AWKWARD_NAMES[:3])
    yield "cover", person.sit(local)
    yield "plaga-three", person.hold()


def plaga_table(api, newcomer):
    players = [api.player(name) for name in AWKWARD_NAMES]
    player, view = reach(api, players, lively_gardens, turn_seconds=300)
    person = newcomer().become(player).sit(view)
    person.pick(view, plays(view, "rival", "rival_crop")[0]["card"])
    yield "plaga", person
    person.click(".holding .stack button")
    yield "plaga-composting", person
    for name, opener in {
        "compost": "button.pile",
        "rules": ".menu > button >> nth=0",
        "spectators": ".menu > button >> nth=1",
        "resign": ".menu > button >> nth=2",
    }.items():
        person.click(opener)
        yield f"sheet-{name}", person
        person.page.keyboard.press("Escape")
    for rival in players:
        if rival is not player:
            last = rival.command(view["id"], "resign")
    person.sees_version(last["version"])
    yield "over", person
    for name, place in {"audit": 2, "download": 3}.items():
        person.click(f".aftermath > .row > button >> nth={place}")
        yield name, person
        person.page.keyboard.press("Escape")
    person.click(".aftermath .row button >> nth=1")
    person.page.get_by_role("slider").fill(str(view["version"]))
    person.sees_version(view["version"])
    yield "replay", person


def cazador_table(api, newcomer):
    players = [api.player(name) for name in AWKWARD_NAMES[:2]]
    player, view = reach(api, players, open_duel, "cazador", turn_seconds=300)
    person = newcomer().become(player).sit(view)
    yield "cazador-respond", person
    person.click(".hand .card >> nth=0")
    yield "cazador-card", person
    person.click(".hand .card >> nth=0")
    while view["table"]["phase"] == "respond":
        view = players[view["awaiting"][0]].command(view["id"], "cazador.pass")["view"]
    person.sees_version(view["version"])
    yield "cazador-settled", person
    attacker = players[view["awaiting"][0]]
    person = newcomer().become(attacker).sit(view)
    yield "cazador-attack", person
    person.sees_version(attacker.command(view["id"], "resign")["version"])
    yield "cazador-over", person


def installed_games(api, newcomer):
    """For a server that has `INSTALLED`."""
    players = [api.player(name) for name in AWKWARD_NAMES]

    def at_the_table(view):
        return newcomer().become(players[view["awaiting"][0]]).sit(view)

    lobby = api.lobby(*players[:4], game="brisca", turn_seconds=300)
    yield "partners", newcomer().become(players[0]).open(f"match/{lobby['id']}").sees("#partner")
    players[0].start(lobby["id"])
    person = at_the_table(api.play(lobby["id"], players, moves=7))
    yield "brisca", person.click(".in-hand button >> nth=1")
    yield "brisca-over", person.sees_version(api.play(lobby["id"], players)["version"])
    yield "brisca-two", at_the_table(_after(api, players[:2], "brisca", 3))
    person = at_the_table(_after(api, players[:2], "mentiroso", 0))
    yield "mentiroso-leading", person.click(".in-hand button >> nth=0").click(".chip >> nth=2")
    yield "mentiroso-window", at_the_table(_after(api, players, "mentiroso", 7))
    yield "plain-passing", at_the_table(_after(api, players[:3], "subasta", 0))
    yield "plain-saying", at_the_table(_after(api, players[:3], "subasta", 4))
    yield "installed-home", person.open()


def _after(api, players, game, moves):
    view = api.started(*players, game=game, turn_seconds=300)
    for _ in range(moves):
        mover = players[view["awaiting"][0]]
        view = mover.command(view["id"], mover.view(view["id"])["legal_moves"][0])["view"]
    return view


def in_company(api, newcomer):
    players = [api.player(name) for name in AWKWARD_NAMES[:4]]
    terms = {"game": "cazador", "seats": 2, "turn_seconds": 86_400}
    rated = rated_match(players[:2])
    person = newcomer().become(players[0]).sit(rated)
    players[1].command(rated["id"], "resign")
    ok(players[1].post(f"/v1/matches/{rated['id']}/rematch"))
    yield "rated", person.sees(".rating").sees(".offer")
    person.click(".aftermath > .row > .primary").sees(".lobby")
    yield "lobby-guest", person
    named = {"name": "Copa del Barrio", "format": "round_robin", "public": True}
    made = ok(players[0].post("/v1/tournaments", terms | named), 201)["id"]
    for player in players[1:]:
        assert player.post(f"/v1/tournaments/{made}/entries").is_success
    for name, path in {
        "leaderboard": "leaderboard/cazador",
        "player": f"player/{players[1].id}",
        "seek": "seek/plaga",
        "tournaments": "tournaments",
        "new-tournament": "new-tournament",
        "tournament-open": f"tournament/{made}",
        "me": "me",
    }.items():
        yield name, person.open(path)
    yield "me-sign-out", person.click(".devices button")
    person.page.keyboard.press("Escape")
    yield "me-link", person.click(".me > button >> nth=0").sees(".qr")
    ok(players[0].post(f"/v1/tournaments/{made}/start"))
    yield "tournament-playing", person.open(f"tournament/{made}").sees(".matches")
    challenge = players[0].create(invite=[players[2].id, players[3].id])
    yield "lobby-challenge", person.open(f"match/{challenge['id']}").sees(".invited")
    ok(players[2].post(f"/v1/matches/{challenge['id']}/decline"))
    yield "lobby-declined", person.sees(".impasse")
    code = ok(players[3].post("/v1/players/me/links"), 201)["code"]
    yield "link", person.open(f"link/{code}")


def seeking_and_competing(api, newcomer):
    players = [api.player(name) for name in AWKWARD_NAMES[:3]]
    person = newcomer().become(players[0]).open("seek/plaga")
    person.page.locator("#clock").select_option("86400")
    yield "seeking", person.click(".seeking .primary").sees("progress")
    seek(players[1], turn_seconds=86_400)
    yield "seek-found", person.sees(".seeking .call .clock")
    yield "lobby-pairing", person.click(".call .primary").sees(".invited")
    [pairing] = invitations(players[1])
    ok(join(players[1], pairing["id"]))
    terms = {"name": "Copa del Barrio", "game": "plaga", "format": "round_robin", "seats": 2}
    terms |= {"turn_seconds": 120, "lobby_seconds": 600}
    cup = ok(players[0].post("/v1/tournaments", terms), 201)["id"]
    for player in (players[2], *players[:2]):
        ok(player.post(f"/v1/tournaments/{cup}/entries"), 201)
    ok(players[0].post(f"/v1/tournaments/{cup}/start"))
    yield "table-called", person.sees(".match").sees(".call .clock")
    yield "round-called", person.open().sees(".call .clock")
    yield "round-decline", person.click(".call .row > button >> nth=1")
    person.page.keyboard.press("Escape")
    yield "lobby-round", person.click(".call .primary").sees(".invited")
    assert players[1].request("DELETE", f"/v1/tournaments/{cup}/entries/me").status_code == 204
    yield "lobby-round-won", person.sees(".impasse")
    assert players[2].request("DELETE", f"/v1/tournaments/{cup}/entries/me").status_code == 204
    yield "podium", person.open(f"tournament/{cup}").sees_in_time(".podium")
    yield "my-matches-busy", person.open("matches")


def talking(api, newcomer):
    players = [api.player(name) for name in AWKWARD_NAMES[:3]]
    match = api.lobby(*players, turn_seconds=86_400)["id"]
    for speaker, text in zip(players * 2, [*UNRULY, "Wait for me"], strict=True):
        ok(say(speaker, match, text), 201)
    person = newcomer().become(players[0]).open(f"match/{match}")
    yield "talk-lobby", person.sees(".message")
    yield "talk-someone", person.click(".seats .name >> nth=0")
    yield "talk-blocked", person.click("dialog[open] .stack > button >> nth=0")
    person.page.keyboard.press("Escape")
    yield "talk-me", person.open("me").sees(".blocked")
    view = players[0].start(match)["view"]
    while view["awaiting"] == [0]:
        view = make_plain_move(match, *players)["view"]
    reach(api, players[:2], lambda view: view["you"] == 0, turn_seconds=86_400)
    person.sit(view)
    ok(say(players[2], match, "Vuelvo en cinco minutos, que llaman a la puerta"), 201)
    yield "talk-bubble", person.sees(".bubble .said").sees(".onward")
    yield "talk-open", person.click(".opener")


TOURS = [round_the_tables, plaga_table, cazador_table, in_company, seeking_and_competing, talking]
