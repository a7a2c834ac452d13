import hashlib
import hmac
import json

import msgspec
import pytest
import rfc8785
from hypothesis import given, settings
from hypothesis import strategies as some

from domain.fairness.canonical import canonical
from domain.fairness.chance import Chance
from domain.games.plaga.cards import ALL_CARDS
from domain.match.commands import Start
from tests.conformance.games import every_game
from tests.conformance.playing import all_matches
from tests.domain.match.given import SEED, lobby

ascii_keys = some.text(some.characters(codec="ascii"), max_size=4)
what_a_log_holds = some.recursive(
    some.none() | some.booleans() | some.integers(1 - 2**53, 2**53 - 1) | some.text(),
    lambda inner: some.lists(inner, max_size=4) | some.dictionaries(ascii_keys, inner, max_size=4),
    max_leaves=12,
)


def words(entropy, version):
    """The stream, written again from its definition."""
    key = hmac.digest(SEED, b"deal:" + rfc8785.dumps(entropy), "sha256")
    blocks = b"".join(hmac.digest(key, b"%d:%d" % (version, n), "sha256") for n in range(20))
    return [int.from_bytes(blocks[at : at + 4], "big") for at in range(0, len(blocks), 4)]


def test_the_published_vector_holds():
    chance = Chance(bytes(32), ["a"], 3)

    assert [chance.die() for _ in range(6)] == [1, 6, 5, 4, 3, 1]


def test_below_skips_the_words_that_would_favour_low_results():
    chance, n = Chance(SEED, ["ñ", "b"], 12), 2**31 + 1
    fair = [word for word in words(["ñ", "b"], 12) if word < n]

    assert 0 < len(fair) < 160
    assert [chance.below(n) for _ in fair] == fair


def test_the_deal_is_the_shuffle_of_its_own_version_with_everyones_entropy():
    played = lobby()
    played.join("Beto", entropy="uno")

    played.send(0, Start("dos"))

    deck, stream = list(ALL_CARDS), iter(words(["uno", "dos"], 3))
    for last in range(69, 0, -1):
        other = next(stream) % (last + 1)
        deck[last], deck[other] = deck[other], deck[last]
    assert list(played.events[1].order) == deck
    assert played.awaited == next(stream) % 2


def test_the_commitment_is_the_hash_of_the_seed():
    assert lobby().match.settings.commitment == hashlib.sha256(SEED).hexdigest()


@every_game
def test_each_hash_is_keyed_by_the_seed_and_covers_the_entry_and_the_hash_before(game):
    for played in all_matches(game)[:3]:
        previous = ""
        for entry in json.loads(msgspec.json.encode(played.log)):
            recorded = entry.pop("hash")
            message = b"chain:" + previous.encode() + rfc8785.dumps(entry)
            previous = hmac.new(played.seed, message, "sha256").hexdigest()

            assert recorded == previous


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(what_a_log_holds)
def test_canonical_json_is_that_of_the_rfc8785_library(document):
    assert canonical(document) == rfc8785.dumps(document)


@pytest.mark.parametrize("code_points", [range(0xD800), range(0xE000, 0x20000)])
def test_every_character_is_written_as_the_library_writes_it(code_points):
    text = "".join(map(chr, code_points))

    assert canonical(text) == rfc8785.dumps(text)
