"""Schemathesis, from the committed document, against a real server. `make soak` runs it longer."""

import json
import os
import subprocess
from collections import Counter

from tests.feed.helpers import Receiver
from tests.openapi.documents import PATH, committed, operations
from tests.openapi.scenes import KINDS
from tests.support.server import environment
from tests.support.tools import ROOT, require

SOAK = bool(os.environ.get("TAPETE_SOAK"))
SEED = os.environ.get("TAPETE_SOAK_SEED", "7")
EXAMPLES = 400 if SOAK else 20
# The other routes take little input, and most of their successes use up a staging.
CONFIG = f"""\
[[operations]]
exclude-path-regex = "^/v1/(matches|rooms|games|players/me/matches)"
generation.max-examples = {EXAMPLES * 2 // 5}
"""
CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
    "code_conformance",
    "unsupported_method",
    "allow_header_conformance",
)


def fuzz(server, receiver, folder):
    """Every answer, as its operation, the game and status that it was aimed at, its status, and
    whether it carried a stream's message.
    """
    tally = folder / "tally"
    (folder / "schemathesis.toml").write_text(CONFIG)
    options = {
        "url": server.url,
        "seed": SEED,
        "max-examples": EXAMPLES,
        "checks": ",".join(CHECKS),
        "phases": "examples,coverage,fuzzing",
        "generation-database": "none",
        "suppress-health-check": "all",
        "request-timeout": 60,
    }
    run = subprocess.run(
        [require("schemathesis"), "run", PATH, "--no-shrink"]
        + [f"--{name}={value}" for name, value in options.items()],
        env=environment(
            PYTHONPATH=ROOT,
            NO_PROXY="*",
            SCHEMATHESIS_HOOKS="tests.openapi.aiming",
            FUZZ_URL=server.url,
            FUZZ_DATABASE_URL=server.database_url,
            FUZZ_RECEIVER=receiver.url,
            FUZZ_SEED=SEED,
            FUZZ_TALLY=tally,
        ),
        cwd=folder,
        capture_output=True,
        text=True,
        timeout=1800,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    return [json.loads(line) for line in tally.read_text().splitlines()]


def test_no_request_gets_a_500_or_an_answer_that_departs_from_the_document(start_server, tmp_path):
    server = start_server()

    with Receiver() as receiver:
        answers = fuzz(server, receiver, tmp_path)

    statuses = Counter(status for _, _, status, _ in answers)
    print(f"\nSeed {SEED}: {len(answers)} requests, answered {dict(sorted(statuses.items()))}")
    assert "request_failed" not in server.log
    described = set(operations(committed()))
    assert {name for name, _, status, _ in answers if status < 300} == described
    streams = {name for name in described if name.startswith("stream_")}
    assert streams <= {name for name, _, _, has_message in answers if has_message}
    for operation in ("send_command", "get_match", "get_log", "stream_match", "get_export"):
        reached = {
            tuple(kind)
            for name, kind, status, _ in answers
            if name == operation and kind and status in (200, 403, 409, 422)
        }
        assert reached == set(KINDS), operation
