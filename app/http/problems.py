"""Every error as RFC 9457 problem+json, the framework's own too."""

from http import HTTPStatus
from typing import Annotated, Any

from litestar import Request, Response
from litestar.exceptions import HTTPException, ValidationException
from msgspec import Meta

from app.http.limits import TryLater
from app.http.parameters import lang_in
from app.runtime.ids import is_id
from app.runtime.logs import failure, log
from domain.refusals import Code, IllegalMove, InvalidInput, Refusal, VersionAhead, VersionConflict
from domain.values import Language, Value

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
    field: Annotated[
        str | None, Meta(description="With a 400: the path of the value at fault, if one is.")
    ]


def problem_of(refusal: Refusal, lang: Language | None = None) -> Problem:
    status = refusal.code.status
    return Problem(
        status=status,
        title=_TITLES.get(status) or HTTPStatus(status).phrase,
        detail=refusal.spanish if lang == "es" else refusal.detail,
        code=refusal.code.value,
        rule=refusal.rule.value if isinstance(refusal, IllegalMove) else None,
        version=refusal.version if isinstance(refusal, VersionConflict) else None,
        field=(refusal.path or None) if isinstance(refusal, InvalidInput | VersionAhead) else None,
    )


def problem_response(refusal: Refusal, lang: Language | None = None) -> Response[Problem]:
    problem, headers = problem_of(refusal, lang), {}
    if isinstance(refusal, TryLater):
        headers["Retry-After"] = str(refusal.seconds)
    elif refusal.code is Code.UNAVAILABLE:
        headers["Retry-After"] = "1"
    elif refusal.code is Code.UNAUTHENTICATED:
        headers["WWW-Authenticate"] = "Bearer"
    return Response(problem, status_code=problem.status, media_type=PROBLEM_JSON, headers=headers)


def answer_exception(request: Request[Any, Any, Any], error: Exception) -> Response[Problem]:
    scope = request.scope
    refusal = _refusal_for(error)
    if refusal.code is Code.INTERNAL_ERROR and refusal is not error:
        log.error("request_failed", match_id=match_named_by(scope), **failure(error))
    response = problem_response(refusal, lang_in(scope["query_string"]))
    if isinstance(error, HTTPException):
        response.headers |= error.headers or {}
    return response


def match_named_by(scope: Any) -> str | None:
    """For the log, which must hold nothing else of a path."""
    match_id = scope.get("path_params", {}).get("match_id", "").lower()
    return match_id if is_id(match_id) else None


def _refusal_for(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case ValidationException():
            # Whatever was sent has been checked by then, so only a missing body is left.
            return InvalidInput(
                "",
                "The body is empty, where JSON is expected.",
                "El cuerpo está vacío, y se espera JSON.",
            )
        case HTTPException(status_code=401):
            return Refusal(Code.UNAUTHENTICATED, error.detail)
        case HTTPException(status_code=403):
            return Refusal(Code.FORBIDDEN, error.detail)
        case HTTPException(status_code=404):
            return Refusal(Code.NOT_FOUND, "There is no such route. /docs lists them.")
        case HTTPException(status_code=405):
            return Refusal(Code.METHOD_NOT_ALLOWED, "This route takes other methods: see `Allow`.")
        case HTTPException(status_code=400):
            return Refusal(Code.INVALID_REQUEST, error.detail)
    return Refusal(Code.INTERNAL_ERROR, "The server failed. Give its operator the X-Request-Id.")
