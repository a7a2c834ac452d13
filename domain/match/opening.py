"""The terms that a match is created with."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from domain.fairness.canonical import canonical
from domain.fairness.chain import commitment
from domain.match import clock, erasure, invitations
from domain.match.commands import KNOWN_MATCH_VERSIONS, Create, LogRule
from domain.match.events import MatchCreated
from domain.reading import convert
from domain.refusals import IllegalMove, InvalidInput
from domain.rules import AnyGame


def settle_options(game: AnyGame, options: dict[str, Any]) -> dict[str, Any]:
    """The options that a player sent, checked and made whole for `Create`."""
    return _settled(game, options, game.admit_options)


def _settled(
    game: AnyGame, options: dict[str, Any], admit: Callable[[Any], None] = lambda options: None
) -> dict[str, Any]:
    try:
        typed = convert(options, game.options_type)
        admit(typed)
        return _as_json(game.settle_options(typed))
    except InvalidInput as error:
        raise error.under("options") from None


def first_event(game: AnyGame, seed: bytes, command: Create) -> MatchCreated:
    if not (
        command.match_version in KNOWN_MATCH_VERSIONS
        and (command.game, command.rules_version) == (game.id, game.rules_version)
        and command.commitment == commitment(seed)
        and command.options == _settled(game, command.options)
        and (command.match_version >= 2 or set(_added_by_version_2(command)) == {UNSET})
        and (command.match_version >= 3 or set(_added_by_version_3(command)) == {UNSET})
    ):
        raise IllegalMove(LogRule.WRONG_OPENING)
    invitations.check_places(game, command)
    created = MatchCreated(
        match_id=command.match_id,
        match_version=command.match_version,
        game=command.game,
        rules_version=command.rules_version,
        commitment=command.commitment,
        options=command.options,
        options_summary=_as_json(
            game.summarize_options(convert(command.options, game.options_type))
        ),
        turn_seconds=command.turn_seconds,
        public=command.public,
        local=command.local_players is not None,
    )
    if command.match_version >= 2:
        usual_seconds = clock.INVITATION_SECONDS if command.invite else clock.LOBBY_IDLE_SECONDS
        created = replace(
            created,
            lobby_seconds=command.lobby_seconds or usual_seconds,
            tag=command.tag or None,
            rated=bool(command.rated),
            signed=command.signed,
            tournament_id=command.tournament_id,
            round=command.round,
        )
    if command.invite:
        people = erasure.people_in(msgspec.to_builtins(command))
        created = replace(
            created, fingerprints=tuple(erasure.fingerprint(seed, each) for each in people)
        )
    return created


def _added_by_version_2(command: Create) -> tuple[object, ...]:
    return command.invite, command.seated, command.lobby_seconds, command.tag, command.rated


def _added_by_version_3(command: Create) -> tuple[object, ...]:
    return command.key, command.signed, command.tournament_id, command.round


def _as_json(value: object) -> dict[str, Any]:
    return msgspec.json.decode(canonical(value), type=dict[str, Any])
