import asyncio
import re
import uuid

import pytest
from msgspec.structs import asdict, replace
from sqlalchemy import event, select, text

from app.database.engine import QueryRefused
from app.eventstore.append import Append
from app.eventstore.group_commit import GroupCommit
from app.eventstore.log import Idempotency, MatchHeader
from app.eventstore.projections.match_summaries import match_summaries
from app.eventstore.projections.player_matches import player_matches
from app.eventstore.raw_log import read_signatures
from app.eventstore.tables import entries
from app.features.matches.summaries import summaries_of
from domain.fairness.chain import commitment
from domain.games.plaga import PLAGA
from domain.match.commands import AddBot, Create, Player, Start
from domain.match.decide import create, decide
from domain.match.entries import Act
from domain.match.signing import Signed
from domain.match.views import legal_moves, summary
from tests.support.writes import INLINE_WRITES

SEED, AT = bytes(32), "2026-01-01T10:00:00.000Z"
ANA = Player(str(uuid.uuid4()), "Ana")


async def lobby(database):
    match_id = str(uuid.uuid4())
    settings = {
        "game": "plaga",
        "rules_version": PLAGA.rules_version,
        "options": {},
        "creator": ANA,
    }
    step = create(
        PLAGA, SEED, AT, Create(match_id=match_id, commitment=commitment(SEED), **settings)
    )
    assert await group_commit_for(database).append(Append(header_of(step.match), None, step))
    return step.match


def header_of(match):
    return MatchHeader(match.id, "plaga", PLAGA.rules_version, SEED, str(uuid.uuid4()))


def add_bot(match, level="easy", idempotency=None):
    step = decide(match, SEED, Act(AT, "player", 0, AddBot(level)))
    return Append(header_of(match), match, step, idempotency)


def given(match, seat, command):
    act = Act(AT, "bot" if match.seats[seat].bot else "player", seat, command)
    return Append(header_of(match), match, decide(match, SEED, act))


def move(match):
    return given(match, match.awaiting[0], legal_moves(match, match.awaiting[0])[-1])


async def in_play(database):
    match = await lobby(database)
    for command in (AddBot(), Start()):
        append = given(match, 0, command)
        assert await group_commit_for(database).append(append)
        match = append.step.match
    return match


def group_commit_for(database):
    return GroupCommit(database, INLINE_WRITES)


def overhear(database):
    """From now on, the SQL and the values of each statement."""
    sent = []

    @event.listens_for(database.engine.sync_engine, "before_cursor_execute")
    def note(connection, cursor, statement, parameters, *_):
        sent.append((statement, *parameters))

    async def note_bare(statement, parameters, rank, run=database.driver_rows):
        sent.append((statement.sql, *statement.arguments(parameters)))
        return await run(statement, parameters, rank)

    database.driver_rows = note_bare
    return sent


def test_appends_that_arrive_together_are_one_statement(with_database):
    async def work(database):
        matches = [await lobby(database) for _ in range(20)]
        group_commit, sent = group_commit_for(database), overhear(database)

        landed = await asyncio.gather(*(group_commit.append(add_bot(match)) for match in matches))

        assert landed == [True] * 20
        assert len(sent) == 1

    with_database(work)


def test_of_two_nodes_at_one_version_one_lands_and_the_other_leaves_no_trace(with_database):
    async def work(database):
        matches = [await lobby(database) for _ in range(20)]
        nodes = {"easy": group_commit_for(database), "hard": group_commit_for(database)}
        # In opposite orders, which would deadlock if the rows were taken as they came.
        tries = [(m, "easy") for m in matches] + [(m, "hard") for m in reversed(matches)]

        landed = await asyncio.gather(*(nodes[bot].append(add_bot(m, bot)) for m, bot in tries))

        winners = [(m.id, bot) for (m, bot), won in zip(tries, landed, strict=True) if won]
        assert sorted(match_id for match_id, _ in winners) == sorted(m.id for m in matches)
        logged = await database.rows(select(entries).where(entries.c.version == 2))
        summaries = await database.rows(select(match_summaries))
        assert {(row.match_id, row.command["level"]) for row in logged} == set(winners)
        assert {(row.match_id, row.summary["seats"][1]["bot"]) for row in summaries} == set(winners)

    with_database(work)


def test_neither_a_conflict_nor_a_refused_row_fails_its_neighbours(with_database):
    async def work(database):
        stale, broken, sound = [await lobby(database) for _ in range(3)]
        group_commit = group_commit_for(database)
        await group_commit.append(add_bot(stale))
        not_an_id = Idempotency("nobody", "key", "digest")

        outcomes = await asyncio.gather(
            group_commit.append(add_bot(stale, "hard")),
            group_commit.append(add_bot(broken, idempotency=not_an_id)),
            group_commit.append(add_bot(sound)),
            return_exceptions=True,
        )

        assert [outcomes[0], outcomes[2]] == [False, True]
        assert isinstance(outcomes[1], QueryRefused)

    with_database(work)


def test_an_append_writes_its_projections_even_if_they_were_thrown_away(with_database):
    async def work(database):
        match = await lobby(database)
        await database.rows(text("TRUNCATE match_summaries, player_matches"))

        assert await group_commit_for(database).append(add_bot(match))

        [listed] = (await summaries_of(database, [match.id])).values()
        assert (listed.version, len(listed.seats)) == (2, 2)
        assert [row.player_id for row in await database.rows(select(player_matches))] == [ANA.id]

    with_database(work)


@pytest.mark.parametrize("signed", [None, Signed(3, "ab" * 64)], ids=["unsigned", "signed"])
def test_an_ordinary_move_writes_its_entry_and_its_head_and_lists_show_it(with_database, signed):
    async def work(database):
        append = replace(move(await in_play(database)), signed=signed)
        match, sent = append.step.match, overhear(database)

        assert await group_commit_for(database).append(append)

        [(statement, *_)] = sent
        written = re.findall(r"(?:UPDATE|INSERT INTO|DELETE FROM) (\w+)", statement)
        assert sorted(written) == ["entries", "matches"]
        stored = await read_signatures(database, match.id, match.version)
        assert stored == ([{"version": match.version, **asdict(signed)}] if signed else [])
        assert await summaries_of(database, [match.id]) == {match.id: summary(match)}

    with_database(work)


@pytest.mark.parametrize(("configured", "used"), [("off", "on"), ("remote_apply", "remote_apply")])
def test_a_commit_waits_for_the_disk_whatever_the_database_defaults_to(
    with_database, configured, used
):
    async def work(database):
        [(name,)] = await database.rows(text("SELECT current_database()"))
        await database.rows(text(f"ALTER DATABASE {name} SET synchronous_commit = {configured}"))
        await database.engine.dispose()
        return await database.rows(text("SHOW synchronous_commit"))

    assert with_database(work) == [(used,)]
