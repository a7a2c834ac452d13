"""What commands that play offline are told: a game, its seats and options, and a user's bot."""

import sys
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from app.cli.authoring.scaffold import id_for
from app.cli.evidence import read_file
from app.cli.flags import option
from app.cli.printing import CouldNotRun
from domain.installed import REGISTRY
from domain.match.decide import settle_options
from domain.reading import read_json
from domain.refusals import Refusal
from domain.rules import AnyGame
from domain.transcript.plain import plain
from tapete import Bot

game_options = option("--options", metavar="FILE", help="A JSON file with the game's options.")


def installed_game(name: str) -> AnyGame:
    """By its id, or by the name that `tapete game new` was given."""
    ids = [game.id for game in REGISTRY]
    try:
        return REGISTRY.latest(name if name in ids else id_for(Path(name).name) or name)
    except Refusal as refusal:
        raise CouldNotRun(plain(refusal.detail)) from None


def seats_for(game: AnyGame, seats: int) -> int:
    if seats not in game.seats:
        counts = ", ".join(map(str, game.seats))
        raise CouldNotRun(plain(f"{game.name} is not played with {seats} seats, but: {counts}."))
    return seats


def options_in(file: str | None, game: AnyGame) -> dict[str, Any] | None:
    if file is None:
        return None
    return read_file(file, lambda data: settle_options(game, read_json(data, dict[str, Any])))


def load_bot(spec: str) -> Bot:
    """`mybot:choose` is the function `choose` of `mybot.py` here, or of an installed `mybot`."""
    source, _, function = spec.rpartition(":")
    if not (source and function):
        raise CouldNotRun(
            plain(f"Name a bot as MODULE:FUNCTION, such as mybot:choose, not {spec}.")
        )
    try:
        bot: Bot = getattr(_module(source), function)
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise CouldNotRun(plain(f"The bot {spec} cannot be loaded: {cause}")) from None
    if not callable(bot):
        raise CouldNotRun(plain(f"The bot {spec} is not a function."))
    return bot


def _module(source: str) -> ModuleType:
    file = Path(source if source.endswith(".py") else f"{source}.py").resolve()
    if not file.is_file():
        sys.path.append(str(Path.cwd()))
        return import_module(source)
    # By its file, since the user's may be an `app.py`, and here that name is taken.
    sys.path.append(str(file.parent))
    spec = spec_from_file_location(f"tapete_bot_{file.stem}", file)
    assert spec and spec.loader
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
