"""The conformance suite: seeded matches of a game, with every step of them checked."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Any

from domain.match.decide import settle_options
from domain.match.play import MOST_ENTRIES
from domain.reading import convert
from domain.rules import AnyGame
from domain.vetting import UnfitGame, vet
from tapete._check.moves import check_moves
from tapete._check.playing import CheckFailed, Playing, Step
from tapete._check.secrets import check_secrets
from tapete._check.steps import check_step
from tapete._installed import game_of

__all__ = ["CheckFailed", "check_game"]

# Of a longer match, a sample of this many steps has its moves and bots tried.
_MOST_STEPS_SEARCHED = 100


def check_game(
    game: AnyGame | str,
    *,
    seats: int | None = None,
    matches: int = 20,
    options: dict[str, Any] | None = None,
) -> None:
    """Raises `CheckFailed` at the first fault. Without `seats`, every number of them is played."""
    game = game_of(game)
    with _blaming(""):
        vet(game)
        settled = settle_options(game, options or {})
        if settle_options(game, settled) != settled:
            raise CheckFailed("`settle_options` changes options that it has already settled")
        game.summarize_options(typed := convert(settled, game.options_type))
    if seats is not None and seats not in game.seats:
        raise CheckFailed(f"{game.name} is not played with {seats} seats.")
    counts = game.seats if seats is None else [seats]
    for number, count in enumerate(islice(cycle(counts), max(matches, len(counts)))):
        with _blaming(f" (match {number + 1}, with {count} seats)"):
            # The first at each table is played out. In some others, seats doze off or give up.
            restless = (number // len(counts)) % 2 == 1 or number % 5 == 4
            _check_match(Playing(game, typed, count, number), Random(number), restless)


def _check_match(playing: Playing, random: Random, restless: bool) -> None:
    steps: list[Step] = []
    for step in playing.at_random(random, restless):
        check_step(playing, step)
        steps.append(step)
        if len(steps) > MOST_ENTRIES:
            raise CheckFailed(f"`outcome` is still None after {MOST_ENTRIES:,} moves")
    in_play = [step.after for step in steps if not step.after.over]
    seen = [move for at in in_play for seat in at.in_play for move in playing.legal(at, seat)]
    seen += [step.action.move for step in steps if step.action.move]
    for position in random.sample(in_play, min(len(in_play), _MOST_STEPS_SEARCHED)):
        check_moves(playing, position, seen, random)
    check_secrets(playing, steps, seen, random)


@contextmanager
def _blaming(where: str) -> Iterator[None]:
    try:
        yield
    except (CheckFailed, UnfitGame) as fault:
        raise CheckFailed(f"{fault}{where}.") from None
    except Exception as error:
        raise CheckFailed(f"{_raised(error)}{where}.") from error


def _raised(error: Exception) -> str:
    """Names the last line of the game's own code that the error came through."""
    frames = [
        (frame.f_code, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if _is_the_games(frame.f_globals.get("__name__", ""))
    ]
    what = f"{type(error).__name__}: {error}".rstrip(".")
    if not frames:
        return f"the game gave something that cannot be used: {what}"
    code, line = frames[-1]
    # A comprehension has a frame of its own, and goes by the function that it is in.
    names = code.co_qualname.split(".")
    name = next((each for each in reversed(names) if each[0] != "<"), code.co_name)
    return f"`{name}` raised {what}, at {Path(code.co_filename).name}:{line}"


def _is_the_games(module: str) -> bool:
    top = module.partition(".")[0]
    not_its_own = top in ("tapete", "app", "domain", "msgspec") or top in sys.stdlib_module_names
    return module.startswith("domain.games.") or not not_its_own
