"""Real matches for the fuzzer to aim at: one of each game in each status."""

from typing import NamedTuple

from domain.installed import REGISTRY
from tests.support.api import Caller

STATUSES = ("lobby", "playing", "finished", "abandoned")
KINDS = [(game.id, status) for status in STATUSES for game in REGISTRY]


class Scene(NamedTuple):
    match: str
    code: str
    host: Caller
    guest: Caller

    def end(self):
        for player in (self.host, self.guest):
            player.send(self.match, "leave")
            player.send(self.match, "resign")


class Scenes:
    def __init__(self, api):
        self._api = api
        self._scenes = {}

    def scene(self, game, status):
        """The same one each time, until a request changes its status or unseats a player."""
        known = self._scenes.get((game, status))
        if known is None or self._standing(known[0]) != known[1]:
            scene = self.new_scene(game, status)
            self._scenes[game, status] = scene, self._standing(scene)
        return self._scenes[game, status][0]

    def new_scene(self, game, status):
        host, guest = self._api.players(2)
        lobby = self._api.lobby(host, guest, game=game, public=True)
        scene = Scene(lobby["id"], lobby["code"], host, guest)
        if status in ("playing", "finished"):
            host.start(scene.match)
            self._api.play(scene.match, [host, guest], moves=4)
        if status in ("finished", "abandoned"):
            scene.end()
        assert self._api.view(scene.match)["status"] == status
        return scene

    def _standing(self, scene):
        view = self._api.view(scene.match)
        return view["status"], view["seats"][:2]
