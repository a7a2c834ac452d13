"""`python -m benchmarks.tournament`: the hard bot against the easy one, in every game."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from statistics import fmean, quantiles

import click

from domain.fairness.chain import SEED_BYTES, commitment
from domain.games.cazador.balance import Share, share
from domain.match.bots import sight
from domain.match.commands import Create, Player, Start
from domain.match.decide import create, decide, settle_options
from domain.match.entries import Act
from domain.match.state import Match
from domain.registry import SHELF
from domain.rules import AnyGame, BotLevel

AT = "2026-01-01T00:00:00.000Z"
SEATINGS: tuple[tuple[BotLevel, ...], ...] = (("hard", "easy"), ("easy", "hard"))


@dataclass(frozen=True)
class Standing:
    """A match that reaches the entry limit has no winner, and so counts against `hard`."""

    hard_wins: Share
    unfinished: int
    mean_entries: float
    milliseconds: Mapping[BotLevel, list[float]]


def hold(game: AnyGame, matches: int, seed: int) -> Standing:
    random = Random(seed)
    milliseconds: dict[BotLevel, list[float]] = {"hard": [], "easy": []}
    winners: list[BotLevel | None] = []
    entries = []
    for number in range(matches):
        levels, match_seed = SEATINGS[number % 2], random.randbytes(SEED_BYTES)
        match = _started(game, match_seed)
        while not match.result:
            match = decide(match, match_seed, _next_act(match, levels, random, milliseconds)).match
        winners.append(None if match.result.winner is None else levels[match.result.winner])
        entries.append(match.version)
    hard_wins = share(winners.count("hard"), matches)
    return Standing(hard_wins, winners.count(None), fmean(entries), milliseconds)


def _started(game: AnyGame, seed: bytes) -> Match:
    """A lobby needs a human, so the two bots play the seats of a match on one device."""
    opening = Create(
        match_id="tournament",
        game=game.id,
        rules_version=game.rules_version,
        commitment=commitment(seed),
        options=settle_options(game, {}),
        creator=Player("tournament", "Tournament"),
        local_players=("First", "Second"),
    )
    return decide(create(game, seed, AT, opening).match, seed, Act(AT, "player", 0, Start())).match


def _next_act(
    match: Match,
    levels: tuple[BotLevel, ...],
    random: Random,
    milliseconds: Mapping[BotLevel, list[float]],
) -> Act:
    """As on the server, a bot that is not awaited has the first word."""
    for seat in sorted(range(len(levels)), key=lambda seat: seat in match.awaiting):
        seen = sight(match, seat)
        if not seen.legal_moves:
            continue
        began = time.thread_time()
        move = match.game.bots[levels[seat]](seen, random)
        milliseconds[levels[seat]].append((time.thread_time() - began) * 1000)
        if move:
            return Act(AT, "player", seat, move)
    raise RuntimeError("an awaited bot must move")


@click.command()
@click.option("--matches", type=click.IntRange(min=2), default=2000, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--game", "only", type=click.Choice([game.id for game in SHELF]))
def main(matches: int, seed: int, only: str | None) -> None:
    """Play the hard bot against the easy one at two seats, swapping seats after each match."""
    for game in [SHELF.latest(only)] if only else SHELF:
        standing = hold(game, matches, seed)
        won = standing.hard_wins
        click.echo(
            f"{game.name}: hard won {won.count} of {won.of}, {won.rate:.1%} "
            f"(95%: {won.low:.1%} to {won.high:.1%}); {standing.unfinished} unfinished; "
            f"{standing.mean_entries:.0f} entries a match"
        )
        for level, times in standing.milliseconds.items():
            click.echo(
                f"  {level}: {len(times)} decisions; CPU ms: mean {fmean(times):.3f}, "
                f"p99 {quantiles(times, n=100, method='inclusive')[-1]:.3f}, most {max(times):.3f}"
            )


if __name__ == "__main__":
    main()
