"""Fills a database with matches that verify, by the server's own rules and append but no HTTP."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from random import Random

from app.database.engine import Database
from app.eventstore.append import Append
from app.eventstore.group_commit import GroupCommit
from app.eventstore.log import MatchHeader
from app.runtime.ids import new_id
from app.runtime.settings import Settings
from app.server.root import Node
from benchmarks.bench import TAPETE, TAPETE_COMMAND, Bench
from benchmarks.postgres import query
from benchmarks.processes import BenchmarkError, output_of
from benchmarks.rig import MATCHES
from domain.fairness.chain import SEED_BYTES, commitment
from domain.games.plaga import PLAGA
from domain.instants import Instant, instant
from domain.match.bots import sight
from domain.match.commands import SERVER, Create, Join, Player, Start
from domain.match.decide import Step, create, decide
from domain.match.entries import Act

SEATS = 4
SECONDS_TO_CATCH_UP = 300

ADD_PLAYERS = """
    INSERT INTO players (player_id, name, salt, created_at)
    SELECT gen_random_uuid(), 'Player ' || number, '', now()
    FROM generate_series(1, $1::integer) AS number
"""
PLAYERS = "SELECT player_id::text, name FROM players"
CAUGHT_UP = """
    SELECT NOT EXISTS (TABLE outbox)
       AND (SELECT position FROM consumers WHERE name = 'ratings') IS NOT NULL
       AND (SELECT min(position) FROM consumers) >= (SELECT position FROM feed_head)
"""


def add_players(url: str, count: int) -> None:
    output_of([*TAPETE_COMMAND, "migrate", "--database-url", url])
    query(url, ADD_PLAYERS, max(count, SEATS))


def play(bench: Bench, url: str, numbers: range) -> None:
    """A match for each number, rated if it is even, with its items and its ratings."""
    asyncio.run(_store(url, [Player(*row) for row in query(url, PLAYERS)], iter(numbers)))
    # Only now, or the server would race to start each full invitation.
    with bench.serve(TAPETE, url) as rig:
        until = time.monotonic() + SECONDS_TO_CATCH_UP
        while not query(url, CAUGHT_UP)[0][0]:
            if time.monotonic() > until:
                raise rig.server.failure("did not catch up with the feed and the ratings")
            time.sleep(0.2)
    query(url, "VACUUM ANALYZE")


async def _store(url: str, players: Sequence[Player], numbers: Iterator[int]) -> None:
    # This node never runs. It only tells what is written beside an entry.
    writes = Node(Settings(database_url=url)).base.from_all(lambda each: each.inline_writes)

    async def one_after_another(commits: GroupCommit) -> None:
        for number in numbers:
            random, before = Random(number), None
            seed = random.randbytes(SEED_BYTES)
            header = MatchHeader(new_id(), PLAGA.id, PLAGA.rules_version, seed, new_id())
            for step in _steps(header, random.sample(players, SEATS), number % 2 == 0, random):
                if not await commits.append(Append(header, before, step)):
                    raise BenchmarkError(f"Something else wrote to match {header.match_id}.")
                before = step.match

    async with Database(url, timeout=None) as database:
        commits = GroupCommit(database, writes)
        await asyncio.gather(*(one_after_another(commits) for _ in range(MATCHES)))


def _steps(
    header: MatchHeader, players: Sequence[Player], rated: bool, random: Random
) -> Iterator[Step]:
    """An invitation from the server, as seeks make, in which each player moves as `easy` would."""
    opening = Create(
        match_id=header.match_id,
        game=header.game,
        rules_version=header.rules_version,
        commitment=commitment(header.seed),
        options={},
        public=True,
        creator=SERVER,
        invite=tuple(each.id for each in players),
        seated=False,
        rated=rated,
    )
    yield (step := create(PLAGA, header.seed, _now(), opening))
    for seat, player in enumerate(players):
        join = Join(player, random.randbytes(16).hex())
        yield (step := decide(step.match, header.seed, Act(_now(), "player", seat, join)))
    while not (match := step.match).over:
        if match.status == "lobby":
            act = Act(_now(), "server", None, Start())
        else:
            seat = match.awaiting[0]
            move = PLAGA.bots["easy"](sight(match, seat), random)
            assert move
            act = Act(_now(), "player", seat, move)
        yield (step := decide(match, header.seed, act))


def _now() -> Instant:
    return instant(datetime.now(UTC))
