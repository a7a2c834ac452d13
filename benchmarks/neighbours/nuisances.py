"""What a careless client does. Each goes on until it is cancelled."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from itertools import cycle
from typing import Any

from benchmarks.neighbours.client import HOST, Client, Refused

# Within a player's allowances of matches and of commands.
MATCHES_A_PLAYER = 150
_LARGEST_BODY = 256 * 1024


def _filled(item: bytes, most: int = _LARGEST_BODY) -> bytes:
    return b"[%b]" % b",".join([item] * min(most, (_LARGEST_BODY - 2) // (len(item) + 1)))


# The dearest that are known: too many values, and then as many of each kind as are parsed.
JUNK = (
    _filled(b"1e999"),
    _filled(b"1e308", 2_499),
    _filled(b"1." + b"0" * 100, 2_499),
    b'{"name":"%b"}' % (b"a" * 250_000),
    _filled(b"{}", 12_000),
    _filled(b'{"a":[]}', 8_000),
    _filled(b'"\\ud83c\\udf3d"'),
    b"{%b}" % b",".join(b'"%d":""' % number for number in range(22_000)),
)


@dataclass(frozen=True)
class Scene:
    port: int
    sized: Callable[[int], int]
    # Paths of matches that were played beforehand.
    long_matches: list[str]
    rescues: str
    rescuer_token: str


def get(path: str, token: str | None = None) -> bytes:
    bearer = f"Authorization: Bearer {token}\r\n" if token else ""
    return f"GET {path} HTTP/1.1\r\nHost: {HOST}\r\n{bearer}Connection: close\r\n\r\n".encode()


def post_player(body: bytes) -> bytes:
    return _post("/v1/players", body)


def _post(path: str, body: bytes, token: str | None = None) -> bytes:
    head = "POST" + get(path, token).decode().removeprefix("GET").removesuffix("\r\n")
    return f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body


async def ask(scene: Scene, request: bytes) -> bytes:
    """The status line."""
    async with _connection(scene, request) as reader:
        status = await reader.readline()
        while await reader.read(2**16):
            pass
        return status
    return b""


async def pipelining(scene: Scene) -> None:
    requests = f"GET /healthz HTTP/1.1\r\nHost: {HOST}\r\n\r\n".encode() * scene.sized(300_000)
    while True:
        async with _connection(scene, requests) as reader:
            while await reader.read(2**16):
                pass


async def junk(scene: Scene) -> None:
    await _in_loops(scene, 8, *map(post_player, JUNK))


def reading(what: str, count: int) -> Callable[[Scene], Awaitable[None]]:
    return lambda scene: _in_loops(scene, count, get(f"{scene.long_matches[0]}/{what}"))


async def long_matches_in_turn(scene: Scene) -> None:
    await _in_loops(scene, 1, *map(get, scene.long_matches))


async def unread_rescues(scene: Scene) -> None:
    path = f"{scene.rescues}/stream?after=0&seat=0"
    await _left_open(scene, 20, get(path, scene.rescuer_token))


async def idle_connections(scene: Scene) -> None:
    await _left_open(scene, 1_100, b"")


async def fickle_seeks(scene: Scene) -> None:
    """Each seek is paired with bots at once, and the next one's other terms decline that."""

    def terms(seconds: int) -> bytes:
        return b'{"game":"plaga","seats":2,"turn_seconds":%d,"bots_after":0}' % seconds

    async def as_one_player() -> None:
        with await asyncio.to_thread(Client, scene.port) as client:
            seeks = [_post("/v1/seeks", terms(each), client.token) for each in (30, 120)]
        for request in cycle(seeks):
            await ask(scene, request)
            await asyncio.sleep(0.25)

    await _together(scene.sized(50), as_one_player)


def absent_round_robins(scene: Scene) -> None:
    """Returns as the last of them is started, or refused."""
    terms = {"name": "Liga", "game": "plaga", "format": "round_robin", "seats": 2}
    terms |= {"turn_seconds": 30, "lobby_seconds": 1}
    creators: dict[str, str | None] = {}
    for _ in range(scene.sized(10)):
        with Client(scene.port) as client:
            creators[client.ask("/v1/tournaments", terms)["id"]] = client.token
    for _ in range(max(scene.sized(256), 2)):
        with Client(scene.port) as client:
            for each in creators:
                client.ask(f"/v1/tournaments/{each}/entries", method="POST")
    for each, token in creators.items():
        with Client(scene.port, token) as client, suppress(Refused):
            client.ask(f"/v1/tournaments/{each}/start", method="POST")


def leave_to_bots(scene: Scene) -> None:
    def one(client: Client) -> None:
        lobby = client.ask("/v1/matches", {"game": "plaga", "bots": ["hard"] * 5})
        for command in ("start", "resign"):
            client.command(f"/v1/matches/{lobby['id']}", {"type": command})

    _many_matches(scene, 2_000, one)


def set_clocks(scene: Scene) -> None:
    """Returns just before they all fall due."""
    due = time.monotonic() + 2 + scene.sized(3_000) / 100
    _many_matches(
        scene,
        3_000,
        lambda client: client.alone(turn_seconds=max(1, math.ceil(due - time.monotonic()))),
    )
    time.sleep(max(0, due - time.monotonic()))


def _many_matches(scene: Scene, count: int, make: Callable[[Client], object]) -> None:
    count = scene.sized(count)

    def as_one_player(first: int) -> None:
        with Client(scene.port) as client:
            for _ in range(min(MATCHES_A_PLAYER, count - first)):
                make(client)

    firsts = range(0, count, MATCHES_A_PLAYER)
    with ThreadPoolExecutor(len(firsts)) as players:
        list(players.map(as_one_player, firsts))


async def _in_loops(scene: Scene, count: int, *requests: bytes) -> None:
    async def loop() -> None:
        for request in cycle(requests):
            if (await ask(scene, request))[9:12] in (b"429", b"503"):
                await asyncio.sleep(1)

    await _together(scene.sized(count), loop)


async def _left_open(scene: Scene, count: int, request: bytes) -> None:
    async def wait() -> None:
        async with _connection(scene, request):
            await asyncio.Event().wait()

    await _together(scene.sized(count), wait)


async def _together(count: int, client: Callable[[], Coroutine[Any, Any, None]]) -> None:
    async with asyncio.TaskGroup() as clients:
        for _ in range(count):
            clients.create_task(client())


@asynccontextmanager
async def _connection(scene: Scene, request: bytes) -> AsyncIterator[asyncio.StreamReader]:
    reader, writer = await asyncio.open_connection(HOST, scene.port)
    try:
        writer.write(request)
        with suppress(ConnectionError):  # The server may drop it.
            yield reader
    finally:
        writer.transport.abort()
