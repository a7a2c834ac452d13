"""What users may type as a name or as entropy."""

import re
import unicodedata
from typing import Annotated

from msgspec import Meta

from domain.refusals import InvalidInput

LONGEST_NAME = 32

Name = Annotated[
    str,
    Meta(
        min_length=1,
        description=f"1 to {LONGEST_NAME} characters after trimming, without control characters.",
    ),
]
ShortText = Annotated[
    str,
    Meta(
        min_length=1,
        max_length=128,
        # A look-ahead instead of `$`, which in Python lets a trailing newline through.
        pattern=r"^[^\x00-\x1f\x7f-\x9f]+(?![\s\S])",
        description="1 to 128 characters without control characters.",
    ),
]
Entropy = ShortText

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_LINE_CONTROL = re.compile(r"[\t\n\r]")
# Letters and symbols by category, but drawn as nothing: the Hangul fillers and blank braille.
_FILLERS = "\u115f\u1160\u3164\uffa0\u2800"


def clean_name(typed: str, path: str, longest: int = LONGEST_NAME) -> str:
    """The name without the space round it, or a refusal that points at `path`."""
    name = typed.strip()
    if _CONTROL.search(typed) or _LINE_CONTROL.search(name):
        raise InvalidInput(path, "text without control characters")
    if len(name) > longest or not any(map(_is_visible, name)):
        raise InvalidInput(path, f"1 to {longest} characters after trimming, not all blank")
    return name


def _is_visible(character: str) -> bool:
    category = unicodedata.category(character)
    return category not in ("Cf", "Mn", "Zs", "Zl", "Zp") and character not in _FILLERS
