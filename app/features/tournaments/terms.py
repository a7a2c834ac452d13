"""What the creator of a tournament asks for."""

from typing import Annotated

import msgspec
from msgspec import Meta

from app.http.routing import Input
from domain.match.clock import INVITATION_SECONDS
from domain.match.commands import LobbySeconds, Options, TurnSeconds
from domain.match.decide import settle_options
from domain.refusals import InvalidInput
from domain.registry import GameRegistry
from domain.text import clean_name
from domain.tournament.events import (
    LATEST_TOURNAMENT_VERSION,
    Format,
    Rounds,
    Seats,
    TournamentCreated,
    TournamentTerms,
)

_LONGEST_NAME = 64


class NewTournament(Input, frozen=True):
    """A tournament to open. In a `round_robin`, which has two seats, everyone meets once."""

    name: Annotated[str, Meta(min_length=1, description=f"1 to {_LONGEST_NAME} characters.")]
    game: Annotated[str, Meta(description="A game's `id`, such as `plaga` or `cazador`.")]
    format: Format
    seats: Annotated[Seats, Meta(description="How many play each match.")]
    turn_seconds: Annotated[TurnSeconds, Meta(description="Seconds for each move.")]
    rounds: Annotated[
        Rounds | None,
        Meta(description="For `swiss`. By default, log2 of the number of entrants, rounded up."),
    ] = None
    options: Options = msgspec.field(default_factory=dict)
    lobby_seconds: Annotated[
        LobbySeconds | None,
        Meta(description="How long each invitation waits for an answer (86400 by default)."),
    ] = None
    public: Annotated[
        bool, Meta(description="Lists it and its matches. The operator's are always public.")
    ] = False
    signed: Annotated[
        bool, Meta(description="Its matches are `signed`: each player needs a key, and must sign.")
    ] = False


def first_event(
    asked: NewTournament, registry: GameRegistry, creator_id: str | None
) -> TournamentCreated:
    game = registry.latest(asked.game)
    if asked.format == "round_robin" and asked.seats != 2:
        raise InvalidInput("seats", "2 in a round robin", "2 si juegan todos contra todos")
    if asked.format == "round_robin" and asked.rounds is not None:
        raise InvalidInput("rounds", "only with the format swiss", "solo con el formato swiss")
    if asked.seats not in game.seats:
        counts = ", ".join(map(str, game.seats))
        raise InvalidInput(
            "seats", f"one of {counts} for {game.name}", f"uno de {counts} para {game.name}"
        )
    terms = TournamentTerms(
        name=clean_name(asked.name, "name", _LONGEST_NAME),
        game=game.id,
        rules_version=game.rules_version,
        format=asked.format,
        seats=asked.seats,
        turn_seconds=asked.turn_seconds,
        rounds=asked.rounds,
        lobby_seconds=asked.lobby_seconds or INVITATION_SECONDS,
        public=asked.public or creator_id is None,
        signed=asked.signed,
        tournament_version=LATEST_TOURNAMENT_VERSION,
    )
    return TournamentCreated(creator_id, terms, settle_options(game, asked.options))
