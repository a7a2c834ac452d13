"""The files of a new game's package: the tutorial's game, under another name."""

import json
import re
import unicodedata
from importlib.resources import files
from string import Template


def id_for(name: str) -> str:
    """`Siete y Medio` is `siete_y_medio`, and `Chinchón` is `chinchon`."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "_".join(re.findall("[a-z0-9]+", letters.lower()))


def package_files(name: str) -> dict[str, str]:
    """Each file's text, by its path in the package's folder."""
    game_id = id_for(name)
    # With a prefix, a game called `random` or `app` hides no other module.
    module = f"tapete_{game_id}"
    blanks = {
        "id": game_id,
        "name": json.dumps(name, ensure_ascii=False),
        "module": module,
        "package": module.replace("_", "-"),
    }
    templates = {
        "pyproject.toml": "pyproject.toml.txt",
        f"{module}/__init__.py": "game.py.txt",
        f"tests/test_{game_id}.py": "test.py.txt",
    }
    folder = files("app.cli.authoring") / "template"
    return {
        path: Template((folder / template).read_text("utf-8")).substitute(blanks)
        for path, template in templates.items()
    }
