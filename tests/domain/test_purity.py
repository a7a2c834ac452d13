import ast
import sys
from pathlib import Path

import domain

# Time, chance and I/O are passed in. Bots get a `random.Random` of their own.
IMPURE = {"asyncio", "logging", "os", "secrets", "socket", "subprocess", "threading", "time"}
LIBRARIES = {"msgspec", "openskill", "regex"}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level != 1:
            yield node.module.partition(".")[0]


def test_the_domain_imports_only_pure_libraries_and_the_pure_parts_of_the_standard_library():
    sources = Path(domain.__file__).parent.rglob("*.py")

    imported = {name for path in sources for name in imported_by(path)}

    assert imported - (sys.stdlib_module_names - IMPURE) == {"domain", "tapete", *LIBRARIES}
