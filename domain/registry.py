"""The games that a server knows."""

from collections.abc import Iterator

from domain.refusals import Code, Refusal
from domain.rules import AnyGame


class GameRegistry:
    """Holds every rules version ever released. New matches get a game's latest."""

    def __init__(self, *games: AnyGame) -> None:
        self.all_versions = games
        # Games are listed in the order given, whatever their versions.
        self._latest = {game.id: game for game in games}
        for game in sorted(games, key=lambda each: each.rules_version):
            self._latest[game.id] = game

    def __iter__(self) -> Iterator[AnyGame]:
        return iter(self._latest.values())

    def latest(self, game_id: str) -> AnyGame:
        if game_id not in self._latest:
            known = ", ".join(self._latest)
            raise Refusal(
                Code.GAME_NOT_FOUND,
                f"There is no such game. The games are: {known}.",
                f"No existe ese juego. Los juegos son: {known}.",
            )
        return self._latest[game_id]

    def exact(self, game_id: str, rules_version: int) -> AnyGame:
        for game in self.all_versions:
            if (game.id, game.rules_version) == (game_id, rules_version):
                return game
        if game_id not in self._latest:
            raise Refusal(
                Code.GAME_NOT_FOUND,
                f"The game {game_id} is not installed here.",
                f"El juego {game_id} no está instalado aquí.",
            )
        name = self._latest[game_id].name
        raise Refusal(
            Code.GAME_NOT_FOUND,
            f"This release does not know version {rules_version} of {name}.",
            f"Aquí no está instalada la versión {rules_version} de {name}.",
        )
