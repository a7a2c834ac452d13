import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from domain.match.commands import AddBot, Leave
from tests.audit.recording import Recording
from tests.cli.running import run, store
from tests.support.api import Api
from tests.support.database import sql
from tests.support.tools import eventually

pytestmark = pytest.mark.slow

NOBODY = "'00000000-0000-0000-0000-000000000000'"


def recordings():
    return [
        Recording("plaga", public=True).start().play(),
        Recording("cazador", turn_seconds=30).start().play(5),
        Recording("plaga", ["Ana"], 1, local_players=("Ana", "Beto")).start(),
        Recording("plaga", ["Ana", "Beto"], 2).act(0, AddBot()).act(0, Leave()),
    ]


def read_models(url):
    tables = (
        "match_summaries",
        "player_matches",
        "(SELECT at, deadline, awaiting, awaited FROM matches)",
    )
    return [sorted(row[0] for row in sql(url, f"SELECT t::text FROM {each} t")) for each in tables]


def rebuild(url, *flags):
    return run("rebuild", *flags, "--database-url", url)


def test_what_the_appends_wrote_is_what_the_log_gives(url):
    store(url, *recordings())

    result = rebuild(url, "--check")

    assert result.exit_code == 0
    assert result.stdout == "Matches compared: 4. Differing: 0. Skipped: 0.\n"


DAMAGE = {
    "TRUNCATE match_summaries, player_matches": "a row is missing",
    "DROP TABLE match_summaries, player_matches": "match_summaries is missing",
    "DELETE FROM player_matches WHERE status = 'playing'": "player_matches: a row is missing",
    "UPDATE player_matches SET status = 'x', changed_at = now()": "wrong status, changed_at",
    "UPDATE match_summaries SET created_at = 'infinity'": "wrong created_at",
    "UPDATE matches SET awaiting = '{7}', awaited = '{}'": "matches: wrong awaiting, awaited",
    "UPDATE matches SET at = 'infinity', deadline = NULL": "matches: wrong at, deadline",
    "UPDATE matches SET wake_at = NULL": "matches: wrong wake_at",
    "UPDATE match_summaries SET summary = summary || '{\"rules_version\": true}'": "wrong summary",
    "UPDATE match_summaries SET summary = '1e5000'": "a row cannot be read",
    f"UPDATE player_matches SET player_id = {NOBODY} WHERE status = 'lobby'": "a row is stray",
    f"UPDATE match_summaries SET match_id = {NOBODY} WHERE public": "a row is stray",
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_check_finds_damage_and_only_a_rebuild_mends_it(url, damage):
    store(url, *recordings())
    sound = read_models(url)
    sql(url, damage)

    checked, checked_again = rebuild(url, "--check"), rebuild(url, "--check")

    assert (checked.exit_code, checked_again.stdout) == (1, checked.stdout)
    assert DAMAGE[damage] in checked.stdout
    assert rebuild(url).exit_code == 0
    assert read_models(url) == sound


UNREADABLE = {
    "UPDATE entries SET events = '7' WHERE match_id = $1 AND version = 5": "read at version 5",
    "DELETE FROM entries WHERE match_id = $1 AND version = 2": "its log ",
    "DELETE FROM entries WHERE match_id = $1 AND version > 5": "ends at version 5",
    "DELETE FROM matches WHERE match_id = $1": "no row in matches",
    "UPDATE matches SET rules_version = 9 WHERE match_id = $1": "read at version 1",
    "UPDATE entries SET events = jsonb_set(events, '{0,player_id}', '\"x\"') "
    "WHERE match_id = $1 AND version = 2": "fails `chain`",
    "UPDATE entries SET events = jsonb_set(events, '{0,match_id}', '\"x\"') "
    "WHERE match_id = $1 AND version = 1": "another match",
}


@pytest.mark.parametrize("edit", UNREADABLE)
def test_a_match_whose_log_is_unreadable_is_reported_and_the_rest_are_rebuilt(url, edit):
    broken, *_ = store(url, *recordings())
    sql(url, edit, broken)
    sql(url, "TRUNCATE match_summaries")

    result = rebuild(url)

    assert result.exit_code == 1
    assert f"{broken}  SKIPPED  " in result.stdout
    assert UNREADABLE[edit] in result.stdout
    assert result.stdout.endswith("Matches compared: 4. Rebuilt: 3. Skipped: 1.\n")


def test_rebuilding_under_play_loses_no_move_and_checking_raises_no_false_alarm(start_server):
    server = start_server()
    url, stop = server.database_url, threading.Event()

    def play(number):
        """Gives the player, and the version that each of their matches was last answered with."""
        with Api(server.url) as api:
            player, answered = api.player(), {}
            while not stop.is_set():
                match = player.create(local_players=["A", "B"])["id"]
                player.start(match)
                answered[match] = api.play(match, [player], number, moves=60)["version"]
            return player.id, answered

    with ThreadPoolExecutor(4) as pool:
        players = [pool.submit(play, number) for number in range(4)]
        try:
            eventually(lambda: len(sql(url, "SELECT FROM entries")) > 20)
            for _ in range(3):
                for table in ("player_matches", "match_summaries"):
                    # A match at a time, so as not to deadlock with a batch of moves.
                    for (match,) in sql(url, f"SELECT DISTINCT match_id FROM {table}"):
                        sql(url, f"DELETE FROM {table} WHERE match_id = $1", match)
                assert rebuild(url).exit_code == 0
                assert rebuild(url, "--check").exit_code == 0
        finally:
            stop.set()

    versions = dict(
        sql(
            url, "SELECT match_id::text, version FROM matches JOIN match_summaries USING (match_id)"
        )
    )
    mine = sql(url, "SELECT player_id::text, match_id::text FROM player_matches")
    listed = [(player, match, versions[match]) for player, match in mine]
    assert set(map(tuple, listed)) == {
        (player, match, version)
        for player, answered in (each.result() for each in players)
        for match, version in answered.items()
    }
    assert run("audit", "--database-url", url).exit_code == 0
