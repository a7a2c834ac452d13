import re
import unicodedata

import pytest

from domain.match.commands import Leave, RemoveSeat, Resign
from domain.match.entries import seen_by
from domain.transcript.plain import plain
from domain.transcript.sentences import tell
from tests.audit.recording import Recording


def story(recording, language="en", shown=lambda entry: entry):
    befores = [None, *(step.match for step in recording.steps)]
    return [
        line
        for (entry, after), before in zip(recording.steps, befores, strict=False)
        for line in tell(shown(entry), before, after, language)
    ]


@pytest.mark.parametrize(
    "character",
    "\n\r\x0b\x0c\x1c\x85\u2028\u2029\x00\x08\x1b\x7f\x9b\u061c\u200f\u202d\u202e\u2067\ud800",
    ids=ascii,
)
def test_what_would_break_reverse_or_drive_a_line_is_spelled_out(character):
    assert plain(f"a{character}b") == f"a\\u{ord(character):04x}b"


@pytest.mark.parametrize("name", ["Ñandú", "李", "שרה", "می\u200cروم", "👩\u200d🌾", "<b>{0}%s\\"])
def test_any_script_and_emoji_stay_as_they_were_typed(name):
    assert name in story(Recording("plaga", [name]))[1]


@pytest.mark.parametrize("game", ["plaga", "cazador"])
@pytest.mark.parametrize("language", ["es", "en"])
def test_every_entry_is_told_on_lines_of_its_own_whatever_the_names(game, language):
    recording = Recording(game, ["A\u20289. B wins.", "\u202eB"], turn_seconds=9).start()
    lines = story(recording.let_time_run_out().play(), language)

    assert "\n".join(lines).splitlines() == lines
    assert "\u202e" not in "".join(lines)
    versions = [int(re.match(r"(\d+)\. \S", line)[1]) for line in lines]
    assert list(dict.fromkeys(versions)) == list(range(1, recording.match.version + 1))


def test_a_right_to_left_name_never_sets_the_direction_of_a_line():
    for line in story(Recording("plaga", ["שרה", "1 علي"]).start().play(10)):
        directions = map(unicodedata.bidirectional, line)
        assert next(each for each in directions if each in ("L", "R", "AL")) == "L"


@pytest.mark.parametrize("twin", ["Ana", "ana", "A\u200dna", "Ana\u3164", "\u0410na"])
def test_two_seats_with_one_name_are_told_apart(twin):
    lines = story(Recording("plaga", ["Ana", twin]).start().act(1, Resign()))

    assert f"4. {twin} (seat 1) resigns." in lines
    assert lines[-1] == "4. Ana (seat 0) wins: nobody else is left."


def test_a_name_written_backwards_is_told_apart_and_turns_no_line_round():
    lines = story(Recording("plaga", ["Irene", "\u202eenerI"]))

    assert lines[-1] == "2. \\u202eenerI (seat 1) sits down."


def test_a_name_cannot_pose_as_a_numbered_seat():
    lines = story(Recording("plaga", ["Ana", "Ana (seat 0)"]))

    assert lines[-1] == "2. Ana (seat 0) (seat 1) sits down."


def test_whoever_leaves_is_named_by_the_seat_that_they_had():
    lobby = Recording("plaga", ["Ana", "Beto", "Caro"])
    lobby.act(0, Leave()).act(0, RemoveSeat(1)).act(0, Leave())

    assert story(lobby)[4:] == [
        "4. Ana leaves the table.",
        "5. The host removes Caro.",
        "6. Beto leaves the table.",
        "6. The match is abandoned: everyone left.",
    ]


def test_a_masked_entry_tells_only_the_readers_own_cards():
    recording = Recording("plaga").start()
    anas, betos = (line for line in story(recording) if " draws " in line)

    told = story(recording, shown=lambda entry: seen_by(entry, 0))

    assert anas in told
    assert betos not in told
