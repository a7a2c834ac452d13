"""The commands and queries of `disputes.md` and `database.md`, run as written."""

import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from uuid import UUID

from app.database.columns import metadata
from app.runtime.settings import Settings
from app.server import root
from tests.audit.recording import Recording
from tests.cli.running import store
from tests.support.api import Api
from tests.support.database import sql
from tests.support.server import environment
from tests.support.tools import ROOT, require

DISPUTES = (ROOT / "docs/referees/disputes.md").read_text("utf-8")
DATABASE = (ROOT / "docs/operators/database.md").read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.DOTALL | re.MULTILINE)


def test_the_dispute_goes_from_complaint_to_verdict(start_server, tmp_path):
    require("curl")
    server = start_server()

    def shell(script):
        variables = {"SERVER": server.url, "MATCH": match, "no_proxy": "127.0.0.1"}
        variables["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
        env = environment(TAPETE_DATABASE_URL=server.database_url, **variables)
        return subprocess.check_output(["sh", "-ec", script], cwd=tmp_path, env=env, text=True)

    during, *afterwards = blocks(DISPUTES, "sh")
    with Api(server.url) as api:
        ana, beto = api.players(2)
        lobby = ana.create()
        match = beto.join(lobby["code"], entropy="rain on the roof")["id"]
        ana.start(match)
        api.play(match, [ana, beto], moves=5)
        shell(during)
        beto.command(match, "resign")
    # The steps must also hold if the server has a new key by now.
    server.stop()
    sql(server.database_url, "UPDATE signing_keys SET retired = true, private_key = NULL")
    server.start()
    printed = shell("".join(afterwards + blocks(DATABASE, "sh")))

    for line in "".join(blocks(DISPUTES, "text")).splitlines():
        pattern = ".+".join(map(re.escape, line.split("…")))
        assert re.search(f"^{pattern}$", printed, re.MULTILINE), line


def test_each_table_is_listed_as_the_truth_or_as_a_projection():
    def tables(heading):
        section = DATABASE.split(heading)[1].split("\n## ")[0]
        return set(re.findall(r"^\| `(\w+)`", section, re.MULTILINE))

    node = root.Node(Settings(database_url="postgresql://unused"))
    rebuilt = [table for it in node.features for each in it.projections for table in each.tables]
    assert tables("## Projections") == {table.name for table in rebuilt}
    assert tables("## The truth") == metadata.tables.keys() - tables("## Projections")


def test_the_queries_count_what_was_played(url):
    plaga = Recording("plaga", turn_seconds=5).start().let_time_run_out().play()
    cazador = Recording("cazador").start().play()
    store(url, plaga, cazador)
    entries = plaga.export()["entries"] + cazador.export()["entries"]
    events = [event for entry in entries for event in entry["events"]]
    plays = Counter(event["card"] for event in events if event["type"] == "plaga.card_played")
    rolls = Counter(face for event in events for face in event.get("rolled", ()))

    endings, cards, dice, timeouts = (
        [tuple(row) for row in sql(url, query)] for query in blocks(DATABASE, "sql")
    )

    assert endings == [("cazador", "knockout", 1), ("plaga", "harvest", 1)]
    assert [count for _, count in cards] == [count for _, count in plays.most_common(5)]
    assert all(plays[card] == count for card, count in cards)
    assert dice == sorted(rolls.items())
    assert timeouts == [(UUID(plaga.match.id), plaga.steps[3].entry.seat, 1)]
