"""Every screen of the client, with names as awkward as can be: for axe-core, and for a camera.

Each tour yields `(name, person)` with that screen showing. `newcomer()` gives a fresh browser.
"""

from tests.web.positions import lively_gardens, open_duel, plays, reach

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
    other = api.lobby(*players[1:5])
    api.started(*players[:2], game="cazador")
    person = newcomer().become(players[0])
    for name, path in {
        "home": "",
        "new-bot": "new/plaga/bot",
        "new-online": "new/cazador/online",
        "new-local": "new/plaga/local",
        "room": f"room/{other['code']}",
        "lobby": f"match/{lobby['id']}",
        "my-matches": "matches",
        "rules-plaga": "rules/plaga",
        "rules-cazador": "rules/cazador",
        "not-found": "new/chess/bot",
    }.items():
        yield name, person.open(path)
    local = api.started(players[0], local_players=AWKWARD_NAMES[:3])
    yield "cover", person.sit(local)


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
    person.click(".aftermath .row button >> nth=2")
    yield "audit", person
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


TOURS = [round_the_tables, plaga_table, cazador_table]
