"""A match with no server: decided by the server's own code, and read as the API's JSON."""

import hashlib
from collections.abc import Callable
from copy import copy
from functools import cache
from random import Random
from typing import Any, Self

import msgspec

from domain.fairness.chain import commitment
from domain.match import views
from domain.match.bots import sight
from domain.match.commands import Create, Player, Resign, Start
from domain.match.decide import create, decide, settle_options
from domain.match.entries import Act, FullEntry, one_of, seen_by
from domain.match.faults import require_able_to_move
from domain.reading import convert
from domain.refusals import InvalidInput
from domain.rules import AnyGame, BotLevel
from domain.values import Language
from tapete._installed import game_of

Json = dict[str, Any]
Bot = Callable[[Json], Json | None]

# Offline there is no clock, and one player holds every seat, as on one device.
_AT = "2000-01-01T00:00:00.000Z"
_ID = "00000000-0000-4000-8000-000000000000"


class OfflineMatch:
    """A started match. The same game, seats, seed, options and moves always give the same match."""

    def __init__(
        self,
        game: AnyGame | str,
        *,
        seats: int | None = None,
        seed: int = 0,
        options: Json | None = None,
    ) -> None:
        game = game_of(game)
        seats = game.min_seats if seats is None else seats
        if seats not in game.seats:
            raise InvalidInput("seats", f"one of {', '.join(map(str, game.seats))} for {game.name}")
        self._seed = hashlib.sha256(str(seed).encode()).digest()
        opening = Create(
            match_id=_ID,
            game=game.id,
            rules_version=game.rules_version,
            commitment=commitment(self._seed),
            options=settle_options(game, options or {}),
            creator=Player(_ID, "Offline"),
            local_players=tuple(f"Player {seat + 1}" for seat in range(seats)),
        )
        first, self._match = create(game, self._seed, _AT, opening)
        self._log: tuple[FullEntry, ...] = (first,)
        self._take(Act(_AT, "player", 0, Start()))

    @property
    def awaiting(self) -> tuple[int, ...]:
        return self._match.awaiting

    @property
    def result(self) -> Json | None:
        return None if self._match.result is None else dict(_as_json(self._match.result))

    def view(self, seat: int | None, lang: Language | None = None) -> Json:
        """What `GET /v1/matches/{id}` would give that seat, or a spectator for `None`."""
        seen = views.view(self._match, None if seat is None else self._seat(seat), None, lang)
        return dict(_as_json(seen))

    def entries(self, seat: int | None) -> list[Json]:
        """What `GET /v1/matches/{id}/log` would give that seat, or a spectator for `None`."""
        seat = None if seat is None else self._seat(seat)
        return list(_as_json([seen_by(entry, seat) for entry in self._log]))

    def legal_moves(self, seat: int) -> list[Json]:
        moves: list[Json] = _as_json(views.legal_moves(self._match, self._seat(seat)))
        if not moves and seat in self.awaiting:
            require_able_to_move(self._match)
        return moves

    def step(self, seat: int, move: Json) -> None:
        """Makes a move, or resigns. A `Refusal` leaves the match as it was."""
        command = convert({"move": move}, _holder(self._match.game)).move
        self._take(Act(_AT, "player", self._seat(seat), command))

    def bot_move(self, seat: int, level: BotLevel, random: Random) -> Json | None:
        """What the game's own bot would do in that seat. Out of turn it may do nothing."""
        seen = sight(self._match, self._seat(seat))
        move = self._match.game.bots[level](seen, random) if seen.legal_moves else None
        return None if move is None else dict(_as_json(move))

    def clone(self) -> Self:
        return copy(self)

    def _take(self, act: Act) -> None:
        entry, self._match = decide(self._match, self._seed, act)
        self._log += (entry,)

    def _seat(self, seat: int) -> int:
        if not 0 <= seat < len(self._match.seats):
            raise InvalidInput("seat", f"0 to {len(self._match.seats) - 1}")
        return seat


def _as_json(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


@cache
def _holder(game: AnyGame) -> Any:
    """A struct round the union, which msgspec then prepares only once."""
    return msgspec.defstruct("Holder", [("move", one_of(Resign, *game.move_types))])
