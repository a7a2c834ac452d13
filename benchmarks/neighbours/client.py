"""A player with one connection."""

import json
from http.client import HTTPConnection
from typing import Any, Self

HOST = "127.0.0.1"


class Refused(Exception):
    pass


class Client:
    def __init__(self, port: int, token: str | None = None, address: str = HOST) -> None:
        self.port = port
        self._connection = HTTPConnection(HOST, port, timeout=60, source_address=(address, 0))
        self.token = token
        self.token = token or self.ask("/v1/players", {"name": "Vecino"})["token"]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._connection.close()

    def ask(self, path: str, body: object = None, method: str | None = None) -> Any:
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        sent = None if body is None else json.dumps(body).encode()
        try:
            self._connection.request(method or ("POST" if sent else "GET"), path, sent, headers)
            answer = self._connection.getresponse()
            content = answer.read()
        except OSError:
            self._connection.close()
            raise
        if answer.status >= 400:
            raise Refused(f"{path}: {content!r}")
        return json.loads(content) if content else None

    def command(self, path: str, command: object, seat: int | None = None) -> Any:
        return self.ask(f"{path}/commands", {"command": command, "seat": seat})["view"]

    def alone(self, **terms: object) -> tuple[str, Any]:
        """Starts a match in which it holds both seats, and gives its path and view."""
        terms = {"game": "plaga", "local_players": ["A", "B"], **terms}
        path = f"/v1/matches/{self.ask('/v1/matches', terms)['id']}"
        return path, self.command(path, {"type": "start"})

    def resign_at_once(self) -> None:
        """The quickest way to a finished match."""
        path, _ = self.alone()
        self.command(path, {"type": "resign"}, seat=0)
