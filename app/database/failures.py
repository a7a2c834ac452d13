"""What the driver's errors mean: the database's trouble, which may pass, or the statement's."""

from collections.abc import Iterator
from contextlib import contextmanager
from ssl import SSLCertVerificationError

from asyncpg import InterfaceError, InternalClientError, PostgresError
from asyncpg.exceptions import TargetServerAttributeNotMatched
from sqlalchemy.exc import DBAPIError

from app.database.tls import binding_asked_by
from app.database.url_options import Options
from app.database.url_syntax import MALFORMED
from app.database.urls import place_of
from app.runtime.settings import StartupError
from app.runtime.unavailable import Unavailable

DRIVER_ERRORS = (OSError, PostgresError, InterfaceError, InternalClientError)

# By SQLSTATE, or else by its class. Any other is the statement's own fault.
_STATES = {
    "08": "unreachable",
    "25": "busy",
    "25006": "read_only",
    "28": "login_refused",
    "3D": "login_refused",
    "40": "busy",
    "53": "busy",
    "53100": "disk_full",
    "53300": "no_connections",
    "55": "busy",
    "57": "unreachable",
    "57014": "no_answer",
    "58": "disk_failing",
    # An internal error. Citus has no other word for a worker that goes in the middle of a commit.
    "XX000": "unreachable",
}


class QueryRefused(Exception):
    """The fault is the statement's own, so repeating it would not help."""


def meaning_of(error: BaseException) -> Unavailable | QueryRefused:
    if isinstance(error, DBAPIError):
        error = error.driver_exception
    cause: str | None = "unreachable"
    if isinstance(error, TimeoutError):
        cause = "no_answer"
    elif isinstance(error, TargetServerAttributeNotMatched):
        cause = "read_only"
    elif isinstance(error, PostgresError) and (state := error.sqlstate):
        cause = _STATES.get(state) or _STATES.get(state[:2])
        if "max_client_conn" in str(error):  # PgBouncer has one SQLSTATE for everything.
            cause = "no_connections"
    meaning = Unavailable(cause=cause) if cause else QueryRefused(str(error).partition("\n")[0])
    meaning.__cause__ = error
    return meaning


@contextmanager
def explained(url: str) -> Iterator[None]:
    """For a command that is starting: any failure of the database becomes one line."""
    try:
        yield
    except (Unavailable, QueryRefused, *DRIVER_ERRORS) as error:
        why = _why(error, url)
        raise StartupError(f"Cannot use the database at {place_of(url)}: {why}.") from None
    except (ValueError, OverflowError, IndexError):
        # The driver's words would quote the URL, password and all.
        raise StartupError(MALFORMED) from None


def _why(error: BaseException, url: str) -> str:
    if isinstance(error, Unavailable) and error.cause == "read_only":
        return "it is read-only, or a standby"
    while error.__cause__ and not isinstance(error, TimeoutError):
        error = error.__cause__
    if isinstance(error, TimeoutError):
        return "it does not answer"
    if isinstance(error, ConnectionRefusedError):
        return "the connection was refused"
    if isinstance(error, SSLCertVerificationError):
        return _distrust(error, Options(url))
    return (str(error) or type(error).__name__).splitlines()[0].rstrip(".")


def _distrust(error: SSLCertVerificationError, options: Options) -> str:
    why = f"its certificate is not trusted ({error.verify_message.rstrip('.')})"
    if name := binding_asked_by(options):
        why += f", and {options.source(name)} needs that, since Tapete cannot bind the channel"
    return f"{why}. Give its authority's file as sslrootcert, and use the host name that it bears"
