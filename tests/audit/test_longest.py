"""The longest legal match: six seats that compost three cards a turn until the server ends it."""

import json

import pytest

from domain.audit.files import LARGEST_FILE
from domain.match.play import MOST_ENTRIES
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
