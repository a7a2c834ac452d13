"""The screen and the network that a test's people have, unless it gives them others."""

from typing import NamedTuple

import pytest

from tests.web.browser import DESKTOP, PHONE, SMALL, TINY

SLOW_SECONDS = 0.1


class Condition(NamedTuple):
    name: str
    device: dict
    delay: float = 0
    broken: bool = False


USUAL = Condition("usual", PHONE)
TINY_AND_BROKEN = Condition("320x460, broken", TINY, broken=True)
SMALL_AND_SLOW = Condition("375x553, slow", SMALL, delay=SLOW_SECONDS)
ON_A_DESKTOP = Condition("desktop", DESKTOP)
AT_ITS_WORST = Condition("slow and broken", TINY, SLOW_SECONDS / 2, broken=True)


def under(*conditions):
    return pytest.mark.parametrize("condition", conditions, ids=[each.name for each in conditions])


everywhere = under(TINY_AND_BROKEN, SMALL_AND_SLOW, ON_A_DESKTOP)
