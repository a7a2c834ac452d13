"""Users' text, made safe to print on a line of a page, a file or a terminal."""

import re

# The joiners and tag characters are left alone: emoji and several scripts are spelled with them.
_ACTIVE = re.compile(
    r"[\x00-\x1f\x7f-\x9f"  # controls, which drive a terminal
    r"\u2028\u2029"  # line and paragraph separators
    r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f"  # marks that change the direction of a line
    r"\ufeff\ufff9-\ufffb"  # the byte order mark, and annotations that hide text
    r"\ud800-\udfff]"  # halves of a character, which cannot be encoded
)


def plain(text: str) -> str:
    """Spells out, as `\\u202e`, each character that would act instead of being read."""
    return _ACTIVE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
