"""Reading from a server that may be hostile or broken: each answer is bounded in size and time."""

import time
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

import httpx

from app.archive.disk_map import DiskMap
from domain.audit.documents import Unreadable, field, parse, quote, typed
from domain.values import Value

LARGEST_PAGE = 8 * 2**20
_MOST_VALUES_IN_A_PAGE = 1_000_000
_MOST_BARREN_PAGES = 20
_SECONDS_OF_SILENCE, _SECONDS_FOR_AN_ANSWER = 30, 300
_PAUSES = (0.25, 0.5, 1, 2, 4)
_LONGEST_RETRY_AFTER = 120
_PASSING = (408, 429, 500, 502, 503, 504)


class CannotFetch(Exception):
    """The message is one line that names the cause."""


class Page(NamedTuple):
    # That with which it was asked for.
    cursor: str | None
    items: list[dict[str, Any]]


class _Listed(Value, frozen=True):
    items: list[dict[str, Any]]
    next: str | None = None


class Server:
    def __init__(self, http: httpx.Client) -> None:
        self._http = http

    def get(self, path: str, **query: Any) -> Any:
        if (document := self.find(path, **query)) is None:
            raise CannotFetch(f"{self._url(path)} is not found: is this a current Tapete server?")
        return document

    def find(self, path: str, **query: Any) -> Any:
        """`None` if the server says that there is no such thing."""
        data = self.download(path, LARGEST_PAGE, **query)
        try:
            return None if data is None else parse(data, _MOST_VALUES_IN_A_PAGE)
        except Unreadable as error:
            raise CannotFetch(f"{self._url(path)}: {error}") from None

    def pages(self, path: str, key: str, cursor: str | None = None) -> Iterator[Page]:
        """An item whose `key` has come before is left out, as a list may change meanwhile."""
        seen, barren = DiskMap(bool), 0
        while True:
            listed = typed(self.get(path, limit=200, cursor=cursor), _Listed)
            new = {str(each.get(key)): each for each in listed.items}
            new = {name: each for name, each in new.items() if name not in seen}
            seen.update(dict.fromkeys(new, True))
            yield Page(cursor, [*new.values()])
            if listed.next is None:
                return
            # A list may leave out all of a page, as that of a round whose matches are being made.
            if (barren := 0 if new else barren + 1) > _MOST_BARREN_PAGES:
                raise CannotFetch(f"{self._url(path)} gives the same page again and again.")
            cursor = listed.next

    def items(self, path: str, key: str) -> Iterator[dict[str, Any]]:
        return (item for page in self.pages(path, key) for item in page.items)

    def download(self, path: str, most_bytes: int, **query: Any) -> bytes | None:
        query = {name: each for name, each in query.items() if each is not None}
        for pause in (*_PAUSES, None):
            asked = 0
            try:
                with self._http.stream(
                    "GET",
                    f"v1/{path}",
                    params=query,
                    headers={"Accept-Encoding": "gzip"},
                    timeout=_SECONDS_OF_SILENCE,
                ) as response:
                    if response.status_code == 200:
                        return self._body(response, path, most_bytes)
                    trouble = f"answered {response.status_code}"
                    if response.status_code not in _PASSING:
                        self._require_not_found(response, path)
                        return None
                    seconds = response.headers.get("Retry-After", "")
                    asked = int(seconds[:9]) if seconds.isdecimal() else 0
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                trouble = f"cannot be reached: {str(error)[:200] or type(error).__name__}"
            if pause is None or asked > _LONGEST_RETRY_AFTER:
                break
            time.sleep(pause + asked)
        raise CannotFetch(f"{self._url(path)} {trouble}.")

    def _require_not_found(self, response: httpx.Response, path: str) -> None:
        """A proxy's 404 says nothing about the record, so only Tapete's own counts."""
        said = f"{self._url(path)} answered {response.status_code}"
        if not response.headers.get("Content-Type", "").startswith("application/problem+json"):
            moved = f", for {quote(to)}" if (to := response.headers.get("Location")) else ""
            raise CannotFetch(f"{said}{moved}, and not as a Tapete server does.")
        if response.status_code not in (404, 409):
            raise CannotFetch(
                f"{said}: {quote(field(parse(self._body(response, path, 2**16)), 'detail'))}"
            )

    def _body(self, response: httpx.Response, path: str, most_bytes: int) -> bytes:
        # httpx would unpack a few compressed bytes into any amount of memory.
        packed = response.headers.get("Content-Encoding") == "gzip"
        gzip, body, received = zlib.decompressobj(16 + zlib.MAX_WBITS), bytearray(), 0
        until = time.monotonic() + _SECONDS_FOR_AN_ANSWER
        for part in response.iter_raw():
            try:
                body += gzip.decompress(part, most_bytes + 1 - len(body)) if packed else part
            except zlib.error:
                raise CannotFetch(f"{self._url(path)} answered in broken gzip.") from None
            if max(len(body), received := received + len(part)) > most_bytes:
                raise CannotFetch(f"{self._url(path)} answered with over {most_bytes:,} bytes.")
            if time.monotonic() > until:
                raise CannotFetch(f"{self._url(path)} took over {_SECONDS_FOR_AN_ANSWER} s.")
        return bytes(body)

    def _url(self, path: str) -> str:
        return f"{str(self._http.base_url).rstrip('/')}/v1/{path}"
