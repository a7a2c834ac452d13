"""What users may type as a name or as entropy."""

import re
import unicodedata
from typing import Annotated

import regex
from msgspec import Meta

from domain.refusals import InvalidInput

LONGEST_NAME = 32


def line_of(longest: int) -> Meta:
    """Describes text that goes through `clean_name`."""
    return Meta(
        min_length=1,
        description=f"1 to {longest} characters after trimming, without control characters.",
        extra={"es": f"de 1 a {longest} caracteres, sin caracteres de control"},
    )


Name = Annotated[str, line_of(LONGEST_NAME)]
ShortText = Annotated[
    str,
    Meta(
        min_length=1,
        max_length=128,
        # A look-ahead instead of `$`, which in Python lets a trailing newline through.
        pattern=r"^[^\x00-\x1f\x7f-\x9f]+(?![\s\S])",
        description="1 to 128 characters without control characters.",
        extra={"es": "de 1 a 128 caracteres, sin caracteres de control"},
    ),
]
Entropy = ShortText

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_LINE_CONTROL = re.compile(r"[\t\n\r]")
# No property tells of the last few: blank braille, and placeholders that fonts leave empty.
_UNSEEN = regex.compile(
    r"[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Mn}\p{Z}\u2800\ufffc\U00013441\U00013442\U0001d159]"
)
_FILLERS = "\u115f\u1160\u3164\uffa0\u2800"
_IGNORABLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_WRITTEN_BACKWARDS = regex.compile(r"\u202e([^\u202c]*)")
# Cyrillic and Greek letters, and Latin ones and digits, that most fonts draw as another letter.
_TWINS = str.maketrans(
    "авекмнорстухѕіјһԁԛԝӏαβεζηικμνορτυχıɡl1|0",  # noqa: RUF001
    "abekmhopctyxsijhdqwiabezhikmnoptyxigiiio",
)


def clean_name(typed: str, path: str, longest: int = LONGEST_NAME) -> str:
    """The name without the space round it, or a refusal that points at `path`."""
    name = recorded_name(typed, path, longest)
    if not _UNSEEN.sub("", name):
        raise _no_name(path, longest)
    return name


def recorded_name(typed: str, path: str, longest: int = LONGEST_NAME) -> str:
    """The same for a name in a log, which may be blank in a way that was once let through."""
    name = typed.strip()
    if _CONTROL.search(typed) or _LINE_CONTROL.search(name):
        raise InvalidInput(
            path, "text without control characters", "texto sin caracteres de control"
        )
    if len(name) > longest or all(map(_was_always_blank, name)):
        raise _no_name(path, longest)
    return name


def look(name: str) -> str:
    """A key that is equal for names which a reader could take for each other."""
    drawn = _WRITTEN_BACKWARDS.sub(lambda run: "".join(regex.findall(r"\X", run[1])[::-1]), name)
    letters = unicodedata.normalize("NFKD", _IGNORABLE.sub("", drawn)).casefold().translate(_TWINS)
    # An accent that makes another letter stays, and any other mark goes.
    return _UNSEEN.sub("", unicodedata.normalize("NFC", letters))


def _was_always_blank(character: str) -> bool:
    category = unicodedata.category(character)
    return category in ("Cf", "Mn", "Zs", "Zl", "Zp") or character in _FILLERS


def _no_name(path: str, longest: int) -> InvalidInput:
    return InvalidInput(
        path,
        f"1 to {longest} characters after trimming, not all blank",
        f"de 1 a {longest} caracteres sin los espacios de los extremos, y no todos en blanco",
    )
