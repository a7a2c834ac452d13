"""What was done on the release before its database was dumped. Only `record.py` runs this."""

from tests.released.exchanges import ask
from tests.support.api import ok
from tests.support.tools import eventually

GAMES = ("plaga", "cazador")
# With and without quotes these are two keys. The last two are `año` in UTF-8 and in Latin-1.
KEYS = ("first", '"first"', "a\xc3\xb1o", "a\xf1o")


class Scenes:
    def __init__(self, api):
        self.api = api
        self.people = [api.player(name) for name in ("Ana", "Beto", "Caro", "Iñaki 🌽")]
        self.matches, self.codes, self.keyed, self.receipts = {}, [], [], []

    def morning(self):
        """Three hours earlier, and under a signing key that is then retired."""
        ana, beto, *_ = self.people
        self.keep("idle lobby", ana.create(public=True))
        for game in GAMES:
            view = self.api.started(ana, beto, game=game, turn_seconds=3600)
            match = self.keep(f"{game} with a timeout", view)
            self.receipts.append(ok(self.api.get(f"/v1/matches/{match}/receipt")))

    def noon(self, api):
        self.api, self.people = api, [caller.via(api) for caller in self.people]
        for match in self.matches.values():
            eventually(lambda match=match: api.log(match)[-1]["by"] == "server")
        self.lobbies()
        for game in GAMES:
            self.in_play(game)
            self.finished(game)
        self.on_one_device()
        self.own_deck()
        self.tokens()

    def lobbies(self):
        ana, beto, caro, inaki = self.people
        for key in KEYS[:3]:
            lobby = self.with_key(ana, "/v1/matches", {"game": "plaga"}, key)
            self.keep(f"lobby with the key {key.encode('latin-1').decode()}", lobby)
        self.with_key(ana, "/v1/matches", {"game": "plaga"}, KEYS[3], 201)
        self.with_key(ana, "/v1/matches", {"game": "cazador"}, KEYS[0], 422)

        lobby = self.api.lobby(beto, caro, ana, inaki, public=True)
        match = self.keep("lobby that its host left", lobby)
        self.keyed_command(beto, match, {"type": "add_bot"}, "bot")
        self.keyed_command(beto, match, {"type": "leave"}, "leave")
        self.keyed_command(
            caro, match, {"type": "remove_seat", "seat": 2}, "out", expected_version=6
        )
        self.keep("cazador lobby", self.api.lobby(caro, game="cazador", public=True))

    def in_play(self, game):
        ana, beto, *_ = self.people
        lobby = ana.create(game, public=game == "plaga")
        match = self.keep(f"{game} in play", lobby)
        beto.join(lobby["code"], entropy="dados de Beto")
        start = {"type": "start", "entropy": "¡suerte!"}
        self.keyed_command(ana, match, start, "start", expected_version=2)
        for key in ("move", '"move"', "mañana".encode().decode("latin-1")):
            view = self.api.play(match, self.people, moves=2)
            mover = self.people[view["awaiting"][0]]
            self.keyed_command(mover, match, mover.view(match)["legal_moves"][0], key)
        url = f"/v1/matches/{match}/commands"
        self.with_key(ana, url, {"command": {"type": "resign"}}, "start", 422)

        match = self.keep(f"{game} against a bot", self.against_a_bot(ana, game, "easy"))
        self.api.play(match, self.people, moves=3)
        # A bot that was still awaited would move as soon as the dump is served.
        eventually(lambda: self.api.view(match)["awaiting"] == [0])

    def finished(self, game):
        ana = self.people[0]
        match = self.keep(f"{game} finished", self.against_a_bot(ana, game, "hard", public=True))
        self.api.play(match, self.people)
        if game == "plaga":
            self.keep("rematch", ok(ana.post(f"/v1/matches/{match}/rematch", {"entropy": "otra"})))

    def on_one_device(self):
        ana = self.people[0]
        body = {"game": "plaga", "local_players": ["Ana", "Abuela", "Zoë"], "turn_seconds": 600}
        match = self.keep("on one device", self.with_key(ana, "/v1/matches", body, "sofa"))
        ana.start(match)
        self.api.play(match, self.people, moves=4)
        self.keyed_command(ana, match, {"type": "resign"}, "resign", seat=1)

    def own_deck(self):
        _, beto, caro, _ = self.people
        deck = ok(self.api.get("/v1/games/cazador"))["catalog"]["deck"] | {"name": "Mazo de Caro"}
        deck["characters"][0] |= {"id": "el_nandu", "name": "El Ñandú"}
        body = {"game": "cazador", "options": {"deck": deck}}
        lobby = self.with_key(caro, "/v1/matches", body, "deck")
        match = self.keep("own deck", lobby)
        beto.join(lobby["code"])
        caro.start(match)
        self.api.play(match, self.people, moves=4)

        match = self.keep("resigned, with no rematch yet", self.api.started(caro, beto))
        self.keyed_command(beto, match, {"type": "resign"}, "enough")

    def tokens(self):
        ana, _, _, inaki = self.people
        self.ticket = ana.ticket(self.matches["plaga in play"])
        self.revoked = inaki.token
        inaki.token = ok(inaki.post("/v1/players/me/token"), 201)["token"]
        ok(inaki.get("/v1/players/me"))
        self.unused = ok(ana.post("/v1/players/me/token"), 201)["token"]

    def cast(self):
        return {
            "players": {
                p.name: {"id": p.id, "name": p.name, "token": p.token} for p in self.people
            },
            "matches": self.matches,
            "ticket": self.ticket,
            "unused_token": self.unused,
            "retired_key_receipts": self.receipts,
        }

    def keep(self, name, view):
        self.matches[name] = view["id"]
        self.codes += filter(None, [view["code"]])
        return view["id"]

    def against_a_bot(self, host, game, level, **settings):
        match = host.create(game, **settings)["id"]
        host.command(match, {"type": "add_bot", "level": level})
        return host.start(match)["view"]

    def keyed_command(self, caller, match, command, key, **envelope):
        url = f"/v1/matches/{match}/commands"
        self.with_key(caller, url, {"command": command, **envelope}, key, 200)

    def with_key(self, caller, url, body, key, status=201):
        headers = caller.headers | {"Idempotency-Key": key}
        request = {"method": "POST", "url": url, "headers": headers, "body": body}
        answer = ask(caller.http, **request)
        assert answer["status"] == status, answer
        self.keyed.append(request)
        return answer["body"]
