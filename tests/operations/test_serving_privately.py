"""`tapete serve` with no database URL, as a new user runs it."""

import asyncio
import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor

import asyncpg

from app.database.private.cluster import Cluster
from tests.operations.holder import kill_postgres, postmaster
from tests.support.api import Api
from tests.support.database import sql
from tests.support.server import Server, tapete
from tests.support.tools import eventually


def exported_versions(match, data_dir):
    done = tapete("export", match, "--data-dir", data_dir)
    assert done.returncode == 0, done.stderr
    return len(json.loads(done.stdout)["entries"])


def test_a_match_outlives_kill_9_and_commands_reach_it_with_the_server_up_or_down(data_dir):
    with Server("--data-dir", data_dir) as server, Api(server.start().url) as api:
        ana, beto = api.players(2)
        match = api.started(ana, beto)["id"]
        api.play(match, [ana, beto], moves=5)
        before = ana.view(match)

        server.kill()
        kill_postgres(data_dir)
        server.start()

        assert ana.view(match) == before
        assert exported_versions(match, data_dir) == before["version"]
        assert api.get("/readyz").status_code == 200

        kill_postgres(data_dir)
        eventually(lambda: api.get("/readyz").status_code == 200)
        last = api.play(match, [ana, beto], moves=1)
        assert server.stop() == 0

    assert postmaster(data_dir) is None
    assert exported_versions(match, data_dir) == last["version"]
    assert postmaster(data_dir) is None


def test_ctrl_c_stops_postgres_only_after_the_commands_in_flight(data_dir):
    url = Cluster(data_dir).url

    async def interrupt_during(command):
        blocker = await asyncpg.connect(url)
        await blocker.execute("BEGIN; LOCK TABLE entries IN EXCLUSIVE MODE")
        answer = pool.submit(command)
        eventually(lambda: sql(url, "SELECT FROM pg_locks WHERE NOT granted"))
        os.killpg(server.process.pid, signal.SIGINT)  # A terminal signals the whole group.
        await asyncio.sleep(0.3)
        await blocker.close()
        return answer.result()

    with (
        Server("--data-dir", data_dir) as server,
        Api(server.start().url) as api,
        ThreadPoolExecutor(1) as pool,
    ):
        ana, beto = api.players(2)
        match = api.started(ana, beto)["id"]

        answer = asyncio.run(interrupt_during(lambda: ana.send(match, "resign")))

        assert answer.status_code == 200
        assert server.process.wait(20) == 0
        assert "Traceback" not in server.log

    assert postmaster(data_dir) is None
