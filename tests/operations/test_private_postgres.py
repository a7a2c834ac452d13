"""How commands share the private PostgreSQL, and how it gets over their deaths and its own."""

import secrets
import signal
from contextlib import ExitStack

import pytest

from tests.operations.holder import Holder, kill_postgres, postmaster
from tests.support.database import sql
from tests.support.tools import eventually


def remember(url):
    word = secrets.token_hex(4)
    sql(url, "CREATE TABLE IF NOT EXISTS words (word text)")
    sql(url, "INSERT INTO words VALUES ($1)", word)
    return word


def remembers(url, word):
    return bool(sql(url, "SELECT FROM words WHERE word = $1", word))


def test_it_runs_until_the_last_command_leaves_whoever_started_it(data_dir):
    with Holder(data_dir) as first:
        word = remember(first.url)
        with Holder(data_dir) as second:
            assert second.url == first.url
            first.leave()
            assert remembers(second.url, word)

    assert postmaster(data_dir) is None


def test_commands_that_race_to_a_new_directory_reach_one_database(scratch):
    with ExitStack() as stack:
        racers = [stack.enter_context(Holder(scratch / "new/data")) for _ in range(4)]
        words = [remember(racer.url) for racer in racers]
        assert all(remembers(racers[0].url, word) for word in words)
        for racer in racers:
            racer.process.stdin.close()

    assert [racer.process.returncode for racer in racers] == [0] * 4
    assert postmaster(scratch / "new/data") is None


@pytest.mark.parametrize("victims", [{"tapete"}, {"tapete", "postmaster"}, {"tapete", "postgres"}])
def test_the_next_command_recovers_after_kill_9(data_dir, victims):
    with Holder(data_dir) as killed:
        word = remember(killed.url)
        killed.process.kill()
    if "postmaster" in victims:
        postmaster(data_dir).kill()
    if "postgres" in victims:
        kill_postgres(data_dir)

    with Holder(data_dir) as holder:
        assert remembers(holder.url, word)

    assert postmaster(data_dir) is None


def test_it_is_brought_back_when_it_dies_under_a_command(data_dir):
    with Holder(data_dir) as holder:
        word = remember(holder.url)
        dead = postmaster(data_dir)
        kill_postgres(data_dir)

        pid_file = data_dir / "postgres/cluster/postmaster.pid"
        eventually(lambda: postmaster(data_dir) not in (None, dead))
        eventually(lambda: "ready" in pid_file.read_text())
        assert remembers(holder.url, word)

    assert postmaster(data_dir) is None


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_that_ends_the_command_stops_it_too(data_dir, number):
    def heed_signal():  # Under nohup, SIGHUP would be ignored.
        signal.signal(number, signal.SIG_DFL)

    with Holder(data_dir, preexec_fn=heed_signal) as holder:
        assert holder.url
        holder.process.send_signal(number)
        holder.process.wait(30)

    assert postmaster(data_dir) is None


def test_an_interrupted_first_start_counts_for_nothing(scratch):
    with Holder(scratch) as interrupted:
        eventually((scratch / "postgres/draft/PG_VERSION").exists)
        interrupted.process.kill()

    with Holder(scratch) as holder:
        assert remembers(holder.url, remember(holder.url))
