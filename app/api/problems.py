"""Every error as RFC 9457 problem+json, the framework's own too."""

from http import HTTPStatus
from typing import Annotated, Any

import msgspec
from litestar import Request, Response
from litestar.exceptions import HTTPException
from msgspec import Meta

from app.api.limits import RateLimited
from app.api.replies import Reply
from app.logs import failure, log
from domain.refusals import Code, IllegalMove, Refusal, VersionConflict
from domain.values import Value

PROBLEM_JSON = "application/problem+json"

STATUS = {
    Code.INVALID_REQUEST: 400,
    Code.VERSION_AHEAD: 400,
    Code.UNAUTHENTICATED: 401,
    Code.NOT_YOUR_SEAT: 403,
    Code.NOT_HOST: 403,
    Code.MATCH_NOT_FOUND: 404,
    Code.ROOM_NOT_FOUND: 404,
    Code.GAME_NOT_FOUND: 404,
    Code.NOT_FOUND: 404,
    Code.METHOD_NOT_ALLOWED: 405,
    Code.REQUEST_TIMEOUT: 408,
    Code.VERSION_CONFLICT: 409,
    Code.NOT_YOUR_TURN: 409,
    Code.ROOM_FULL: 409,
    Code.NOT_ENOUGH_PLAYERS: 409,
    Code.MATCH_NOT_STARTED: 409,
    Code.MATCH_ALREADY_STARTED: 409,
    Code.MATCH_OVER: 409,
    Code.MATCH_NOT_OVER: 409,
    Code.TOO_LARGE: 413,
    Code.ILLEGAL_MOVE: 422,
    Code.IDEMPOTENCY_KEY_REUSED: 422,
    Code.RATE_LIMITED: 429,
    Code.INTERNAL_ERROR: 500,
    Code.UNAVAILABLE: 503,
}
# Python 3.13 renamed these two, and an answer must not depend on the interpreter.
_TITLES = {413: "Request Entity Too Large", 422: "Unprocessable Entity"}


class Problem(Value, frozen=True):
    """An error. Programs go by `code`; `detail` tells a person what to change."""

    status: int
    title: str
    detail: str
    code: str
    rule: Annotated[str | None, Meta(description="With `illegal_move`: the rule that it breaks.")]
    version: Annotated[int | None, Meta(description="With `version_conflict`: the current one.")]


def problem_of(refusal: Refusal) -> Problem:
    status = STATUS[refusal.code]
    return Problem(
        status=status,
        title=_TITLES.get(status) or HTTPStatus(status).phrase,
        detail=refusal.detail,
        code=refusal.code.value,
        rule=refusal.rule.value if isinstance(refusal, IllegalMove) else None,
        version=refusal.version if isinstance(refusal, VersionConflict) else None,
    )


def problem_reply(refusal: Refusal) -> Reply:
    problem = problem_of(refusal)
    reply = Reply(msgspec.json.encode(problem), PROBLEM_JSON, problem.status)
    if isinstance(refusal, RateLimited):
        reply.headers.append((b"retry-after", b"%d" % refusal.seconds))
    elif refusal.code is Code.UNAVAILABLE:
        reply.headers.append((b"retry-after", b"1"))
    elif refusal.code is Code.UNAUTHENTICATED:
        reply.headers.append((b"www-authenticate", b"Bearer"))
    return reply


def answer_exception(_: Request[Any, Any, Any], error: Exception) -> Response[Problem]:
    """For what never reached a handler, and for our own faults."""
    headers = error.headers if isinstance(error, HTTPException) else None
    problem = problem_of(_refusal_for(error))
    return Response(problem, status_code=problem.status, media_type=PROBLEM_JSON, headers=headers)


def _refusal_for(error: Exception) -> Refusal:
    match error:
        case HTTPException(status_code=404):
            return Refusal(Code.NOT_FOUND, "There is no such route. /docs lists them.")
        case HTTPException(status_code=405):
            return Refusal(Code.METHOD_NOT_ALLOWED, "This route takes other methods: see `Allow`.")
        case HTTPException(status_code=400):
            return Refusal(Code.INVALID_REQUEST, error.detail)
    log.error("request_failed", **failure(error))
    return Refusal(Code.INTERNAL_ERROR, "The server failed. Give its operator the X-Request-Id.")
