"""The pictures that a game's package brings."""

from pathlib import Path

from domain.rules import AnyGame

PICTURE_TYPES = {
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".webp": "image/webp",
}


def pictures_of(game: AnyGame) -> dict[str, Path]:
    """By the name that a piece gives. A link that leads out of the folder is no picture."""
    if game.pictures is None:
        return {}
    folder = Path(game.pictures).resolve()
    return {
        path.relative_to(folder).as_posix(): path
        for path in folder.rglob("*")
        if path.suffix.lower() in PICTURE_TYPES
        and path.is_file()
        and path.resolve().is_relative_to(folder)
    }
