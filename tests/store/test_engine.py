"""Queries mean what SQLAlchemy says that they mean, and are planned as the server would."""

import asyncio

import pytest
from sqlalchemy import (
    Column,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    bindparam,
    func,
    literal,
    select,
    text,
)
from sqlalchemy.schema import CreateTable

from app.database.compiled import CompiledStatement
from app.database.engine import Database
from tests.support.database import sql


class Words(TypeDecorator):
    impl = Text
    cache_ok = True

    def process_bind_param(self, value, dialect):
        return " ".join(value)

    def process_result_value(self, value, dialect):
        return tuple(value.split())


notes = Table(
    "notes",
    MetaData(),
    Column("id", Integer, primary_key=True),
    Column("words", Words, default=("no", "words")),
    Column("author", Text, default=lambda: "Ana"),
    Column("edits", Integer, default=0, onupdate=1),
)
THREE_NOTES = notes.insert().values([{"id": number} for number in (1, 2, 3)])
PLANNER = """
    SELECT name, setting FROM pg_settings
    WHERE category LIKE 'Query Tuning%' OR name ~ 'jit|parallel|work_mem'
"""


@pytest.fixture
def last_rows(with_database):
    """Runs each statement, alone or with its parameters, and gives the rows of the last."""

    async def run(database, steps):
        for step in (CreateTable(notes), *steps):
            rows = await database.rows(*(step if isinstance(step, tuple) else (step,)))
        return [tuple(row) for row in rows]

    return lambda *steps: with_database(lambda database: run(database, steps))


def test_in_takes_a_list_of_any_length(with_database):
    ids = select(notes.c.id).order_by(notes.c.id)
    bound = ids.where(notes.c.id.in_(bindparam("ids", expanding=True)))

    async def ask(database):
        await database.rows(CreateTable(notes))
        await database.rows(THREE_NOTES)
        for wanted in ([1, 3], [], [2], [1, 2, 3]):
            expected = [(each,) for each in wanted]
            assert await database.rows(ids.where(notes.c.id.in_(wanted))) == expected
            assert await database.rows(bound, {"ids": wanted}) == expected

    with_database(ask)


def test_columns_get_their_defaults(last_rows):
    edit = notes.update().where(notes.c.id == 2).values(author="Beto")

    assert last_rows(
        notes.insert().values(id=1),
        (notes.insert(), {"id": 2}),
        edit,
        select(notes.c["author", "edits"]).order_by(notes.c.id),
    ) == [("Ana", 0), ("Beto", 1)]


def test_a_type_decorator_converts_both_ways(last_rows, database_url):
    words = ("pina", "colada")

    assert last_rows(
        THREE_NOTES,
        (notes.insert(), {"id": 4, "words": words}),
        select(notes.c["id", "words"]).where(notes.c.words == words),
    ) == [(4, words)]
    assert sql(database_url, "SELECT words FROM notes WHERE id = 4")[0][0] == "pina colada"


def test_a_pooled_connection_has_the_servers_own_planner_settings(last_rows, database_url):
    pooled = dict(last_rows(text(PLANNER)))

    assert pooled.keys() >= {"enable_seqscan", "plan_cache_mode", "jit", "random_page_cost"}
    assert pooled == dict(map(tuple, sql(database_url, PLANNER)))


@pytest.mark.parametrize(
    "statement", [select(notes).where(notes.c.id.in_([1, 2])), notes.insert().values(id=1)]
)
def test_a_statement_that_needs_the_engine_is_refused_by_the_bare_path(statement):
    with pytest.raises(TypeError, match="engine"):
        CompiledStatement(statement)


def test_a_bare_statement_that_is_cut_short_leaves_the_pool_whole(database_url):
    nap = CompiledStatement(select(literal(7), func.pg_sleep(bindparam("seconds", type_=Integer))))

    async def work():
        async with Database(database_url, pool_size=1) as database:
            await database.driver_rows(nap, {"seconds": 0})
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(database.driver_rows(nap, {"seconds": 4}), 0.1)
            return await database.driver_rows(nap, {"seconds": 0})

    assert asyncio.run(work())[0][0] == 7
