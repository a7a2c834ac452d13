"""An honest league on a real server, with all that can happen to one, archived as it goes."""

from contextlib import ExitStack
from pathlib import Path

from tests.admin.keys import operator_of
from tests.cli.running import run
from tests.competition.helpers import Cup
from tests.support.api import Api, ok
from tests.support.database import fresh_database
from tests.support.server import Server, tapete
from tests.support.signing import signers
from tests.support.tools import eventually

NAMES = ("Ana", "Beto", "Caro", "Dani", "Eva", "Fito", "Gala", "Hortensia")


class League:
    """`runs` has each run of the archive, by what had just happened. Its server is left stopped."""

    def __init__(self, stack: ExitStack, postgres, folder: Path):
        self.folder, self.runs, self.receipts = folder / "league", {}, {}
        self._serve(stack, postgres.url)
        self.people = dict(zip(NAMES, signers(self.api, *NAMES), strict=True))
        ana, beto, caro, dani, eva, fito, gala, hortensia = self.people.values()
        self._archive("nothing")

        # Each beats those after it in the alphabet.
        self.cup = self._cup(self.operator, ana, beto, caro, dani)
        for number in (1, 2, 3):
            for match in self.cup.round(number, 2):
                self._play(self.cup, match)
            self._archive(f"round {number}")
        self.cup.finished()

        swiss = self._cup(self.operator, eva, fito, gala, hortensia, ana, format="swiss", rounds=2)
        left, banned = sorted(swiss.round(1, 2), key=lambda each: eva.id not in each["invited"])
        self._begin(swiss, left), self._begin(swiss, banned)
        assert eva.request("DELETE", f"{swiss.path}/entries/me").status_code == 204
        ok(self.operator.request("PATCH", f"/v1/admin/players/{gala.id}", json={"banned": True}))
        [last] = swiss.round(2, 1)
        ok(swiss.players[last["invited"][0]].post(f"/v1/matches/{last['id']}/decline"))
        swiss.finished()
        ok(self.operator.post(f"/v1/admin/matches/{left['id']}/void", {"reason": "A test."}))
        self._erase(eva)
        private = self._cup(ana, beto, caro)
        self._play(private, *private.round(1, 1))
        self._archive("a withdrawal, a ban, a void and an erasure", f"--tournament={private.id}")

        late = self._cup(self.operator, fito, hortensia)
        [self.replayed] = late.round(1, 1)
        self._begin(late, self.replayed)
        self._succeeds("backup", folder / "dump", "--database-url", self.url)
        hortensia.command(self.replayed["id"], "resign")
        self._keep_receipt(self.replayed["id"])
        forgotten = self._cup(self.operator, dani, hortensia)
        self.lost = self._play(forgotten, *forgotten.round(1, 1))
        self._erase(fito)
        late.finished(), forgotten.finished()
        self._archive("the backup")

        self.server.stop()
        url = stack.enter_context(fresh_database(postgres.url))
        self._succeeds("restore", folder / "dump", "--database-url", url)
        self._serve(stack, url)
        self.people = {name: each.via(self.api) for name, each in self.people.items()}
        self._archive("the restore")
        late.creator, late.players = self.operator, {it.id: it for it in self.people.values()}
        [again] = (each for each in late.round(1, 2) if each["status"] == "lobby")
        self._play(late, again)
        late.finished()
        self._erase(self.people["Hortensia"])
        self._archive("the end")
        self.server.stop()

    def _serve(self, stack, url):
        self.url, self.server = url, stack.enter_context(Server(database_url=url)).start()
        self.api = stack.enter_context(Api(self.server.url))
        self.operator = operator_of(self.api, url)

    def _archive(self, after, *flags):
        self.runs[after] = run("archive", self.server.url, self.folder, *flags)

    def _cup(self, creator, *entrants, **terms):
        return Cup(creator, *entrants, signed=True, **terms).start()

    def _begin(self, cup, match):
        players = [cup.players[each] for each in match["invited"]]
        for each in players:
            each.accept(match["id"])
        self.api.play(match["id"], players, moves=4, seed=1)
        return players

    def _play(self, cup, match):
        max(self._begin(cup, match), key=lambda each: each.name).command(match["id"], "resign")
        self._keep_receipt(match["id"])
        return match["id"]

    def _keep_receipt(self, match):
        self.receipts[match] = self.api.get(f"/v1/matches/{match}/receipt").text

    def _erase(self, player):
        def erasures():
            return len(ok(self.api.get("/v1/feed", type="player_erased"))["items"])

        before = erasures()
        assert player.request("DELETE", "/v1/players/me").status_code == 204
        eventually(lambda: erasures() > before)

    def _succeeds(self, *arguments):
        done = tapete(*arguments)
        assert done.returncode == 0, done.stderr
