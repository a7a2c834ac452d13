"""One JSON object a line on standard error, for this program's records and its libraries' alike.

No exception's message is ever written, only its type and where it came from: a message can quote
a card, a seed or a token.
"""

import asyncio
import logging
import sys
import traceback
from collections.abc import Iterator
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

import msgspec
import structlog
from structlog.typing import EventDict, FilteringBoundLogger

from domain.instants import Instant, instant

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

log: FilteringBoundLogger = structlog.get_logger()

_ENCODER = msgspec.json.Encoder(enc_hook=str)


class _Request(msgspec.Struct, gc=False):
    at: str
    level: str
    request_id: str | None
    event: str
    method: str
    route: str | None
    match_id: str | None
    status: int
    ms: float


class RequestLog:
    """A line for each request: too many for structlog, so each turn of the loop writes once."""

    def __init__(self) -> None:
        self._wanted = log.is_enabled_for(logging.INFO)
        self._lines: list[_Request] = []

    def add(
        self, method: str, route: str | None, match_id: str | None, status: int, ms: float
    ) -> None:
        if self._wanted:
            if not self._lines:
                asyncio.get_running_loop().call_soon(self._write)
            self._lines.append(
                _Request(
                    _now(), "info", request_id.get(), "request", method, route, match_id, status, ms
                )
            )

    def _write(self) -> None:
        lines, self._lines = self._lines, []
        sys.stderr.buffer.write(_ENCODER.encode_lines(lines))
        sys.stderr.buffer.flush()


def configure(level: str) -> None:
    structlog.configure(
        processors=[_stamp, _render],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.BytesLoggerFactory(sys.stderr.buffer),
        cache_logger_on_first_use=True,
    )
    logging.basicConfig(level=logging.WARNING, handlers=[_FromLibraries()], force=True)
    logging.captureWarnings(True)


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__


def causes(error: BaseException) -> list[str]:
    return [type(each).__name__ for each in _chain(error)]


def failure(error: BaseException) -> dict[str, Any]:
    frames = (frame for each in _chain(error) for frame in traceback.extract_tb(each.__traceback__))
    return {
        "error": causes(error),
        "trace": [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames],
    }


def _stamp(_: object, level: str, record: EventDict) -> EventDict:
    return {"at": _now(), "level": level, "request_id": request_id.get(), **record}


def _now() -> Instant:
    return instant(datetime.now(UTC))


def _render(_: object, __: str, record: EventDict) -> bytes:
    return _ENCODER.encode(record)


class _FromLibraries(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        # Further lines are where asyncio prints the task at fault, with its arguments.
        message = record.getMessage().partition("\n")[0]
        level = logging.ERROR if record.levelno >= logging.ERROR else logging.WARNING
        log.log(level, message, logger=record.name, **(failure(error) if error else {}))
