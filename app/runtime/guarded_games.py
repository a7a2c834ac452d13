"""The games as a node runs them: no call can take for ever, and no fault in words fails a move."""

import dataclasses
import inspect
from collections.abc import Callable, Iterable
from typing import Any

import msgspec

from app.runtime.logs import failure, log
from app.runtime.watchdog import match_at, watched
from domain import words
from domain.forms import Offer
from domain.layout import Zone, laid_out
from domain.match.faults import Overrun
from domain.registry import GameRegistry
from domain.rules import AnyGame
from domain.values import Language, said


def _as_zones(zones: Iterable[Zone] | None, language: Language) -> list[Zone] | None:
    if zones is None:
        return None
    zones = list(zones)
    msgspec.json.encode(laid_out("", zones, Offer(), language))
    return zones


# For each way of putting things into words: the plain one, and what makes text of its answer.
_WORDS: dict[str, tuple[Callable[..., Any], Callable[..., Any]]] = {
    "describe_table": (words.plain_table, lambda lines, lang: [said(it, lang) for it in lines]),
    "describe_move": (words.plain_move, said),
    "describe_form": (words.plain_move, said),
    "describe_item": (words.plain_item, said),
    "layout": (lambda table, voice: None, _as_zones),
    "narrate": (words.plain_event, lambda text, lang: text and said(text, lang)),
}


def guarded(registry: GameRegistry) -> GameRegistry:
    return GameRegistry(*map(_guarded, registry.all_versions))


def with_time_limits(game: AnyGame) -> AnyGame:
    rules: dict[str, Any] = {
        name: watched(name, rule)
        for name, rule in vars(game).items()
        if callable(rule) and not isinstance(rule, type)
    }
    bots = {level: watched(f"bots[{level}]", bot) for level, bot in game.bots.items()}
    return dataclasses.replace(game, bots=bots, **rules)


def _guarded(game: AnyGame) -> AnyGame:
    wordings: dict[str, Any] = {
        name: _or_plain_words(name, rule) for name in _WORDS if (rule := getattr(game, name))
    }
    return dataclasses.replace(with_time_limits(game), **wordings)


def _or_plain_words(name: str, rule: Callable[..., Any]) -> Callable[..., Any]:
    plain, as_text = _WORDS[name]
    # The last argument is the voice.
    own = watched(name, lambda *given: as_text(rule(*given), given[-1].language))

    def call(*given: Any) -> Any:
        nonlocal own
        try:
            return own(*given)
        except Exception as error:
            log.error("words_failed", match_id=match_at(inspect.currentframe()), **failure(error))
            if isinstance(error, Overrun):
                own = plain  # Or every reader would hold the node up again.
            return plain(*given)

    return call
