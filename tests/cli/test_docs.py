"""The commands and queries of `disputes.md` and `database.md`, run as written."""

import re
from collections import Counter
from uuid import UUID

from app.database.columns import metadata
from app.runtime.settings import Settings
from app.server import root
from tests.audit.recording import Recording
from tests.cli.running import store
from tests.support.api import Api
from tests.support.database import sql
from tests.support.manual import blocks, is_printed, run_shell
from tests.support.signing import signers
from tests.support.tools import ROOT

DISPUTES = (ROOT / "docs/referees/disputes.md").read_text("utf-8")
DATABASE = (ROOT / "docs/operators/database.md").read_text("utf-8")


def test_the_dispute_goes_from_complaint_to_verdict(start_server, tmp_path):
    server = start_server()

    variables = {"SERVER": server.url}

    def shell(script):
        done = run_shell(script, tmp_path, TAPETE_DATABASE_URL=server.database_url, **variables)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    before, during, *afterwards = blocks(DISPUTES, "sh")
    with Api(server.url) as api:
        shell(before)
        ana, beto = signers(api, "Ana", "Beto")
        lobby = ana.create(public=True, signed=True)
        match = beto.join(lobby["code"], entropy="rain on the roof")["id"]
        ana.start(match)
        api.play(match, [ana, beto], moves=5)
        variables |= {"MATCH": match, "PLAYER_KEY": beto.key}
        shell(during)
        beto.command(match, "resign")
    # The steps must also hold if the server has a new key by now.
    server.stop()
    sql(server.database_url, "UPDATE signing_keys SET retired_at = now(), private_key = NULL")
    server.start()
    printed = shell("".join(afterwards + blocks(DATABASE, "sh")))

    for line in "".join(blocks(DISPUTES, "text")).splitlines():
        assert is_printed(line, printed), line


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
