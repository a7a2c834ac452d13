"""Tapete's rules live in a package named `domain`, and so may a part of the user's project."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

_OUR_FILE = Path(__file__).resolve().parents[1] / "domain" / "__init__.py"
_ours: dict[str, ModuleType] = {}


@contextmanager
def own_domain() -> Iterator[None]:
    """Inside, `import domain` gives Tapete's. Outside, it still gives the user's."""
    found = find_spec("domain")
    if found and found.origin and Path(found.origin).resolve() == _OUR_FILE:
        yield
        return
    theirs = _take_out()
    sys.modules.update(_ours or {"domain": _our_package()})
    try:
        yield
    finally:
        _ours.update(_take_out())
        sys.modules.update(theirs)


def _take_out() -> dict[str, ModuleType]:
    names = [name for name in sys.modules if name.partition(".")[0] == "domain"]
    return {name: sys.modules.pop(name) for name in names}


def _our_package() -> ModuleType:
    spec = spec_from_file_location("domain", _OUR_FILE)
    assert spec
    return module_from_spec(spec)
