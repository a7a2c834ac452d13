"""Bots against each other, offline. Each deal is played once from each seat."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from domain.rules import AnyGame, BotLevel
from tapete import Bot, OfflineMatch, Refusal


class BotFault(Exception):
    """A bot raised, or made no legal move."""


@dataclass(eq=False)
class Entrant:
    """A bot, with its record so far."""

    name: str
    bot: Bot | BotLevel
    won: int = 0
    drawn: int = 0
    lost: int = 0
    decisions: int = 0
    seconds: float = 0

    def choose(self, match: OfflineMatch, seat: int, random: Random) -> dict[str, Any] | None:
        view = {} if isinstance(self.bot, str) else match.view(seat)
        began = time.process_time()
        try:
            if isinstance(self.bot, str):
                return match.bot_move(seat, self.bot, random)
            return self.bot(view)
        finally:
            self.decisions += 1
            self.seconds += time.process_time() - began


def sides(game: AnyGame, seats: int) -> list[int]:
    """Each seat's side, numbered from 0. Partners are one side, and one bot plays them all."""
    teams = list(game.teams(seats) or range(seats))
    return [sorted(set(teams)).index(team) for team in teams]


def play(
    game: AnyGame,
    entrants: Sequence[Entrant],
    seats: int,
    matches: int,
    seed: int,
    options: dict[str, Any] | None,
) -> Iterator[dict[str, Any]]:
    """Gives each match's result, once it is in the records. There is an entrant for each side."""
    random = Random(seed)
    for number in range(matches):
        if not (turned := number % len(entrants)):
            deal = random.getrandbits(32)
        seated = [entrants[(side + turned) % len(entrants)] for side in sides(game, seats)]
        match = OfflineMatch(game, seats=seats, seed=deal, options=options)
        while (result := match.result) is None:
            _move(match, seated, random, f"in match {number + 1}, whose seed is {deal}")
        winners = {seated[seat] for seat in result["winners"]}
        for entrant in entrants:
            entrant.won += entrant in winners
            entrant.drawn += result["draw"]
            entrant.lost += not result["draw"] and entrant not in winners
        yield result


def _move(match: OfflineMatch, seated: list[Entrant], random: Random, where: str) -> None:
    """As on the server, a bot that is not awaited has the first word."""
    for seat in sorted(range(len(seated)), key=lambda seat: seat in match.awaiting):
        if not match.legal_moves(seat):
            continue
        entrant = seated[seat]
        try:
            move = entrant.choose(match, seat, random)
        except Exception as error:
            raise BotFault(f"{entrant.name} raised {error!r} {where}.") from error
        if move is None and seat not in match.awaiting:
            continue
        if move is None:
            raise BotFault(f"{entrant.name} answered None on its turn, {where}.")
        try:
            match.step(seat, move)
        except Refusal as refusal:
            raise BotFault(f"{entrant.name} chose {move!r} {where}: {refusal.detail}") from None
        return
