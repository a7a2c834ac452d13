"""Every error as RFC 9457 problem+json, the framework's own too."""

from http import HTTPStatus
from typing import Annotated, Any

from litestar import Request, Response
from litestar.exceptions import HTTPException, ValidationException
from msgspec import Meta

from app.http.limits import RateLimited
from app.logs import failure, log
from domain.refusals import Code, IllegalMove, Refusal, VersionConflict
from domain.values import Value

PROBLEM_JSON = "application/problem+json"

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
    status = refusal.code.status
    return Problem(
        status=status,
        title=_TITLES.get(status) or HTTPStatus(status).phrase,
        detail=refusal.detail,
        code=refusal.code.value,
        rule=refusal.rule.value if isinstance(refusal, IllegalMove) else None,
        version=refusal.version if isinstance(refusal, VersionConflict) else None,
    )


def problem_response(refusal: Refusal) -> Response[Problem]:
    problem, headers = problem_of(refusal), {}
    if isinstance(refusal, RateLimited):
        headers["Retry-After"] = str(refusal.seconds)
    elif refusal.code is Code.UNAVAILABLE:
        headers["Retry-After"] = "1"
    elif refusal.code is Code.UNAUTHENTICATED:
        headers["WWW-Authenticate"] = "Bearer"
    return Response(problem, status_code=problem.status, media_type=PROBLEM_JSON, headers=headers)


def answer_exception(_: Request[Any, Any, Any], error: Exception) -> Response[Problem]:
    response = problem_response(_refusal_for(error))
    if isinstance(error, HTTPException):
        response.headers |= error.headers or {}
    return response


def _refusal_for(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case ValidationException():
            # Whatever was sent has been checked by then, so only a missing body is left.
            return Refusal(Code.INVALID_REQUEST, "The body is empty, where JSON is expected.")
        case HTTPException(status_code=404):
            return Refusal(Code.NOT_FOUND, "There is no such route. /docs lists them.")
        case HTTPException(status_code=405):
            return Refusal(Code.METHOD_NOT_ALLOWED, "This route takes other methods: see `Allow`.")
        case HTTPException(status_code=400):
            return Refusal(Code.INVALID_REQUEST, error.detail)
    log.error("request_failed", **failure(error))
    return Refusal(Code.INTERNAL_ERROR, "The server failed. Give its operator the X-Request-Id.")
