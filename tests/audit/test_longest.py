"""The longest legal match: six seats that compost three cards a turn until the server ends it."""

import asyncio
import json

import pytest

from app.audits.auditing import audit_export
from domain.audit.files import LARGEST_FILE
from domain.match.play import MOST_ENTRIES
from domain.registry import SHELF
from tests.audit.recording import Recording, compost, verdict

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def longest():
    return Recording("plaga", list("ABCDEF")).start().play(choose=compost).export()


def test_it_verifies_even_indented_and_saved_as_utf_16(longest):
    data = json.dumps(longest, indent=4).replace("\n", "\r\n").encode("utf-16")

    assert len(longest["entries"]) == MOST_ENTRIES
    assert longest["entries"][-1]["events"][-1]["result"]["reason"] == "too_long"
    assert len(data) < LARGEST_FILE / 3
    assert verdict(data).valid


def test_auditing_it_lets_the_event_loop_run_other_work_throughout(longest):
    async def passes_of_the_loop():
        audit = asyncio.create_task(audit_export(json.dumps(longest).encode(), SHELF))
        passes = 0
        while not audit.done():
            await asyncio.sleep(0)
            passes += 1
        return audit.result(), passes

    found, passes = asyncio.run(passes_of_the_loop())

    assert found.valid
    assert passes > MOST_ENTRIES / 100
