"""What a check of the record has to say."""

from typing import Literal

from domain.values import Value

# One that is `overdue` is a fault unless it goes away: the server may only be a moment behind.
# One that is `unchecked` needs a game or a release that is not here.
Kind = Literal["fault", "overdue", "unchecked", "note"]


class Finding(Value, frozen=True):
    check: str
    # What it is about, such as `match ID`.
    subject: str
    detail: str
    kind: Kind = "fault"

    @property
    def is_fault(self) -> bool:
        return self.kind in ("fault", "overdue")
