from typing import Any

Json = dict[str, Any]


def pick(source: Json, *names: str) -> Json:
    return {name: source[name] for name in names if name in source}
