"""The `rules` check: each command is decided again, by the code that the server plays with."""

import re
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import asdict

from domain.audit.differences import first_difference
from domain.audit.documents import Unreadable, field, quote, same
from domain.audit.files import game_of
from domain.audit.formats import without
from domain.fairness.canonical import canonical
from domain.instants import instant, later, moment
from domain.match import clock
from domain.match.commands import RECORDED_COMMANDS, Create, Join, LogRule
from domain.match.decide import Step, create, decide
from domain.match.entries import Act, one_of
from domain.match.faults import GameFault
from domain.refusals import IllegalMove, InvalidInput, Refusal
from domain.registry import GameRegistry
from domain.rules import AnyGame, Command
from domain.text import recorded_name


class Referee:
    def __init__(self, seed: bytes, registry: GameRegistry) -> None:
        self._seed = seed
        self._registry = registry
        # The latest entry as the rules give it, and the match after it.
        self.step: Step | None = None
        # The latest act that could be read, even if the rules refuse it.
        self.act: Act | None = None
        self._past_an_erasure = False

    def objection(self, entry: Any, *, erased: bool = False) -> str | None:
        """What is wrong with the next entry, if anything. After one, there is no going on."""
        try:
            step = self._decide(entry)
        except Refusal as refusal:
            return f"{_asked(entry)}, but the rules refuse it. {self._reason(refusal)}"
        except GameFault as fault:
            cause = fault.__cause__
            reason = self._reason(cause) if isinstance(cause, Refusal) else fault.problem[:200]
            return f"{_asked(entry)}, but the rules refuse it. {reason}"
        except Unreadable as error:
            return f"The log cannot be played again: {error}."
        except (ValueError, OverflowError) as error:
            return f"This is no entry that a server could record: {str(error)[:200]}."
        self.step = step
        self._past_an_erasure |= erased
        # The hash and the mark are for other checks to judge.
        recorded = without(entry, "hash", "erased")
        expected = without(asdict(step.entry), "hash", "erased")
        if same(recorded, expected):
            return None
        expected = msgspec.json.decode(canonical(expected))
        for index, event in enumerate(expected["events"]):
            event |= self._taken_as_recorded(event, field(entry, "events", index), erased)
        return None if same(recorded, expected) else first_difference(recorded, expected)

    def _taken_as_recorded(
        self, event: dict[str, Any], recorded: Any, erased: bool
    ) -> dict[str, Any]:
        """What follows from names, which may be gone. `LobbyProof` judges it instead."""
        names = ["lobby_digest", "fingerprints"] if erased else ["lobby_digest"]
        # A bot takes a name that no seat has, and an erased player may have had one like it.
        is_a_bots = re.fullmatch(r"Bot \d+", str(field(recorded, "name")))
        if self._past_an_erasure and event["type"] == "seat_taken" and event["bot"] and is_a_bots:
            names.append("name")
        return {name: field(recorded, name) for name in names if name in event}

    def _decide(self, entry: Any) -> Step:
        self.act = None
        if self.step:
            self.act = _act(entry, self.step.match.game)
            return decide(self.step.match, self._seed, self.act)
        if field(entry, "command", "type") != "create":
            raise Unreadable("its first entry does not create a match")
        game = game_of(entry, self._registry)
        act = _act(entry, game)
        assert isinstance(act.command, Create)
        return create(game, self._seed, act.at, act.command)

    def _reason(self, refusal: Refusal) -> str:
        if not isinstance(refusal, IllegalMove):
            return f"{refusal.code}: {refusal.detail}"
        if refusal.rule is LogRule.TOO_EARLY and self.step:
            return f"{refusal.rule}: {refusal.detail} That was at {clock.due_at(self.step.match)}."
        return f"{refusal.rule}: {refusal.detail}"


def _act(entry: Any, game: AnyGame) -> Act:
    act = msgspec.convert(entry, _act_type(game))
    if not _is_instant(act.at):
        raise ValueError(f"`at` is {quote(act.at)}, not a UTC time with milliseconds")
    for name in _names(act.command):
        if recorded_name(name, "name") != name:
            raise InvalidInput("name", "text with no space round it")
    return Act(act.at, act.by, act.seat, act.command)


@cache
def _act_type(game: AnyGame) -> type[Act]:
    command = one_of(*RECORDED_COMMANDS, *game.move_types)
    typed: Any = msgspec.defstruct("Act", [("command", command)], bases=(Act,))
    return typed  # type: ignore[no-any-return]


def _is_instant(at: str) -> bool:
    """Deadlines are compared as text, so another spelling of a time could hide an early timeout."""
    try:
        return instant(moment(at)) == at < later(at, clock.PLAY_IDLE_SECONDS)
    except (ValueError, OverflowError):
        return False


def _names(command: Command) -> tuple[str, ...]:
    match command:
        case Create():
            return (command.creator.name, *(command.local_players or ()))
        case Join():
            return (command.player.name,)
        case _:
            return ()


def _asked(entry: dict[str, Any]) -> str:
    who = f"by {entry['by']}, seat {quote(entry['seat'])}"
    return f"Recorded {quote(entry['command'])} ({who}, at {entry['at']})"
