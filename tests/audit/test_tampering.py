"""Someone with the file, and without the server's key, changes it."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.audit.documents import Unreadable
from domain.audit.formats import CHECKS
from tests.audit.recording import faults, finished, resealed, verdict

pytestmark = pytest.mark.slow

GAMES = st.sampled_from(["plaga", "cazador"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 300) | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text("ab"), inner, max_size=2),
    max_leaves=3,
)
quick = settings(max_examples=80, derandomize=True, deadline=None, database=None)


def never_verifies(export):
    with suppress(Unreadable):
        assert not verdict(export).valid


def places(document):
    """`(container, key)` of every value inside, at any depth."""
    if isinstance(document, (dict, list)):
        for key in document if isinstance(document, dict) else range(len(document)):
            yield document, key
            yield from places(document[key])


def near(value):
    """Values that a careless comparison might take for this one."""
    if isinstance(value, bool):
        return [not value, int(value)]
    if isinstance(value, int):
        return [value + 1, str(value), value + 0.5, bool(value)]
    if isinstance(value, str):
        return [value + " ", value.upper(), value[:-1], value[::-1], None]
    return [None, [], {}, False]


def change_one_value(data, part):
    container, key = data.draw(st.sampled_from(list(places(part))))
    old = json.dumps(container[key])
    others = st.sampled_from(near(container[key])) | VALUES
    container[key] = data.draw(others.filter(lambda new: json.dumps(new) != old))


@pytest.mark.parametrize("game", ["plaga", "cazador"])
def test_an_honest_export_passes_every_check_that_had_something_to_compare(game):
    found = verdict(finished(game))

    assert found.valid
    assert tuple(check.name for check in found.checks) == CHECKS
    assert [check.ok for check in found.checks] == [True] * 5 + [None, None, True, None]


@quick
@given(GAMES, st.data())
def test_one_changed_value_in_an_entry_is_caught_at_that_entry(game, data):
    export = finished(game)
    index = data.draw(st.integers(0, len(export["entries"]) - 1))
    change_one_value(data, export["entries"][index])

    try:
        assert faults(verdict(export))["chain"] == index + 1
    except Unreadable:
        assert index == 0  # It no longer names a game and rules that we know.


@quick
@given(st.data())
def test_one_changed_value_in_the_receipt_never_verifies(data):
    export = finished("plaga")
    change_one_value(data, export["receipt"])

    assert faults(verdict(export)) == {"signature": None}


@pytest.mark.parametrize("name", ["format", "match_id", "game", "seed", "entries", "receipt"])
def test_one_changed_value_at_the_top_never_verifies(name):
    for value in [*near(finished("plaga")[name]), "cazador", "0" * 64]:
        never_verifies(finished("plaga") | {name: value})


def test_another_seed_breaks_the_commitment():
    assert faults(verdict(finished("plaga") | {"seed": "0" * 64}))["commitment"] == 1


@quick
@given(GAMES, st.sampled_from(["drop", "repeat", "swap"]), st.data())
def test_dropping_repeating_or_swapping_entries_never_verifies(game, change, data):
    export = finished(game)
    entries = export["entries"]
    indexes = st.integers(0, len(entries) - 1)
    one, other = data.draw(st.lists(indexes, min_size=2, max_size=2, unique=True))
    if change == "drop":
        del entries[one]
    elif change == "repeat":
        entries.insert(other, entries[one])
    else:
        entries[one], entries[other] = entries[other], entries[one]

    assert not verdict(export).valid


@quick
@given(GAMES, st.data())
def test_one_changed_value_in_an_event_is_caught_even_when_sealed_again(game, data):
    export = finished(game)
    index = data.draw(st.integers(0, len(export["entries"]) - 2))
    change_one_value(data, export["entries"][index]["events"])

    assert faults(verdict(resealed(export))) == {"rules": index + 1}


@quick
@given(GAMES, st.data())
def test_any_command_that_was_sealed_again_gets_a_verdict_or_a_reason(game, data):
    export = finished(game)
    entry = data.draw(st.sampled_from(export["entries"][:9]))
    events, link = entry.pop("events"), entry.pop("hash")
    change_one_value(data, entry)
    entry |= {"events": events, "hash": link}

    with suppress(Unreadable):
        assert len(verdict(resealed(export)).checks) == len(CHECKS)
