import msgspec
import pytest

from domain.refusals import InvalidInput
from domain.text import Entropy, clean_name

FAMILY = "\U0001f468\u200d\U0001f469\u200d\U0001f467"


@pytest.mark.parametrize("name", ["Ñandú", "李", "🌽", FAMILY, "<b>", "a b", "';--", "李" * 32])
def test_a_name_in_any_script_is_kept_as_typed_but_for_the_space_round_it(name):
    assert clean_name(f" \u00a0{name}\r\n", "name") == name


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "\u3164", "\u2800", "\u0301", "a" * 33])
def test_a_name_that_is_blank_invisible_or_too_long_is_refused(name):
    with pytest.raises(InvalidInput, match=r"^names\[2\]: 1 to 32 characters"):
        clean_name(name, "names[2]")


@pytest.mark.parametrize("name", ["a\0", "a\nb", "a\tb", "\x1b[2J", "a\x7f", "a\x85", "a\ud800"])
def test_a_name_with_a_control_character_is_refused(name):
    with pytest.raises(InvalidInput, match="without control characters"):
        clean_name(name, "name")


@pytest.mark.parametrize("entropy", ["a", " ", "🎲" * 128])
def test_entropy_is_kept_exactly(entropy):
    assert msgspec.convert(entropy, Entropy) == entropy


@pytest.mark.parametrize("entropy", ["", "a" * 129, "a\n", "\0", "a\x9fb"])
def test_entropy_is_1_to_128_characters_without_control_characters(entropy):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(entropy, Entropy)
