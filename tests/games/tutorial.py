"""The game in docs/authors/adding-a-game.md, run as it is printed there."""

import re
import sys
from functools import cache
from types import ModuleType

from tests.support.tools import ROOT


def blocks(page):
    return re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/authors" / page).read_text("utf-8"), re.S
    )


@cache
def tutorial():
    # Type hints are resolved through `sys.modules`.
    module = sys.modules["tapete_puja"] = ModuleType("tapete_puja")
    exec(compile(blocks("adding-a-game.md")[0], "adding-a-game.md", "exec"), vars(module))
    return module
