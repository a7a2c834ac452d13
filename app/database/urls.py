"""Database URLs, as hosting services print them for libpq and for other drivers.

An option that decides where data goes, or how it is protected, is obeyed or refused by name.
One that is not named here goes to asyncpg, which passes to the server those that it lacks.
"""

import re
import ssl
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from app.settings import StartupError

_SCHEME = re.compile(r"postgres(?:ql)?(?:\+\w+)?://")
_TUNING = re.compile(
    r"keepalives\w*|tcp_user_timeout|fallback_application_name|load_balance_hosts|sslcompression"
    r"|(min|max)_protocol_version|pgbouncer|supa|workaround|uselibpqcompat|connection_limit"
    r"|pool\w*|(socket|command|query|idle)_timeout|(max_)?(idle_)?(connection_)?lifetime"
    r"|(prepared_)?statement_cache_\w+|prepared_statements|default_query_exec_mode|prepare"
    r"|prepareThreshold|(connect|socket|login)Timeout|tcpKeepAlive|ApplicationName"
    r"|reWriteBatchedInserts|serverVersion|charset|encoding|reconnect"
)
_REQUIRE, _SYSTEM_ROOTS = {"sslmode": "require"}, {"sslrootcert": "system"}
# The values that can be obeyed, each with what it means to asyncpg. Any other is refused.
_SPELLINGS: dict[str, dict[str, dict[str, str]]] = {
    "ssl": {"true": _REQUIRE, "1": _REQUIRE, "no-verify": _REQUIRE}
    | {"false": {"sslmode": "disable"}, "0": {"sslmode": "disable"}}
    | {m: {"sslmode": m} for m in ("disable", "prefer", "require", "verify-ca", "verify-full")},
    "requiressl": {"1": _REQUIRE, "0": {}},
    "sslaccept": {"strict": _SYSTEM_ROOTS, "accept_invalid_certs": {}},
    "sslsni": {"1": {}},
    "sslcertmode": {"allow": {}},
    "gssencmode": {"disable": {}, "prefer": {}},
    "channel_binding": {"disable": {}, "prefer": {}, "require": _REQUIRE},
    "targetServerType": {"primary": {"target_session_attrs": "primary"}, "any": {}},
    "schema": {"public": {}},
    "currentSchema": {"public": {}},
    **{name: {} for name in ("hostaddr", "require_auth", "requirepeer", "replication")},
    **{name: {} for name in ("sslcrldir", "sslidentity", "sslfactory")},
}
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")


@dataclass(frozen=True)
class Address:
    # For asyncpg, one for each host, since it would wait for ever on the first that hangs.
    dsns: tuple[str, ...]
    connect_timeout: float | None
    warnings: tuple[str, ...]


def read_url(url: str) -> Address:
    scheme = _SCHEME.match(url := url.strip())
    if not scheme:
        raise StartupError("The database URL must start with postgres:// or postgresql://.")
    address, _, query = url[scheme.end() :].partition("?")
    given = dict(parse_qsl(query))
    timeout = given.pop("connect_timeout", "0")
    if not re.fullmatch(r"-?\d+(\.\d+)?", timeout):
        raise StartupError("The database URL's connect_timeout must be a number of seconds.")
    options = _protected(_obeyed(given))
    return Address(_one_per_host(address, options), max(float(timeout), 0) or None, _unmet(given))


def _obeyed(given: dict[str, str]) -> dict[str, str]:
    kept = {n: v for n, v in given.items() if n not in _SPELLINGS and not _TUNING.fullmatch(n)}
    if kept.get("sslmode") == "no-verify":
        kept |= _REQUIRE
    for name in given.keys() & _SPELLINGS.keys():
        meaning = _SPELLINGS[name].get(given[name])
        if meaning is None:
            hint = " For a schema, use ALTER ROLE … SET search_path." * ("schema" in name.lower())
            raise StartupError(
                f"Tapete cannot obey {name}={given[name]!r} in the database URL: remove it.{hint}"
            )
        modes = [m for m in _SSL_MODES if m in (meaning.get("sslmode"), kept.get("sslmode"))]
        # Of two ways of asking for TLS, the stricter wins.
        kept = meaning | kept | ({"sslmode": modes[-1]} if len(modes) > 1 else {})
    return kept


def _protected(options: dict[str, str]) -> dict[str, str]:
    if options.get("sslrootcert") == "system":
        # Anyone can get a certificate from those authorities, so only its name proves anything.
        roots = ssl.get_default_verify_paths().cafile
        if not roots:
            raise StartupError("sslrootcert=system finds no certificates here: name their file.")
        options = options | {"sslrootcert": roots, "sslmode": "verify-full"}
    for name in ("sslrootcert", "sslcert", "sslkey", "sslcrl"):
        if name in options and options.get("sslmode") != "disable":
            try:
                Path(options[name]).open().close()
            except (OSError, ValueError):
                raise StartupError(
                    f"The database URL's {name}, {options[name]!r}, cannot be read."
                ) from None
    return options


def _unmet(given: dict[str, str]) -> tuple[str, ...]:
    warnings = []
    if tuning := [name for name in given if _TUNING.fullmatch(name)]:
        warnings.append(f"The database URL's {', '.join(tuning)}: for other drivers, so ignored.")
    verified = given.get("sslmode") == "verify-full" or given.get("sslrootcert") == "system"
    if given.get("channel_binding") == "require" and not verified:
        warnings.append(
            "The database URL's channel_binding is ignored, since the driver lacks it. To be sure "
            "of the server, use sslmode=verify-full&sslrootcert=system."
        )
    return tuple(warnings)


def _one_per_host(address: str, options: dict[str, str]) -> tuple[str, ...]:
    authority, slash, name = address.partition("/")
    login, at, hosts = authority.rpartition("@")
    places = [(host, options) for host in hosts.split(",")]
    if not hosts and "," in options.get("host", ""):
        listed, ports = options["host"].split(","), options.get("port", "5432").split(",")
        if len(ports) not in (1, len(listed)):
            raise StartupError("The database URL must have one port, or one for each host.")
        pairs = zip(listed, ports * len(listed), strict=False)
        places = [("", options | {"host": host, "port": port}) for host, port in pairs]
    # Of several hosts, only the one that can commit is of any use.
    wanted = {"target_session_attrs": "read-write"} if len(places) > 1 else {}
    return tuple(
        f"postgresql://{login}{at}{host}{slash}{name}?"
        f"{urlencode(wanted | own, quote_via=quote)}".removesuffix("?")
        for host, own in places
    )


def place_of(url: str) -> str:
    """Where a URL points, for a message: never the password."""
    try:
        parts = urlsplit(url)
        hosts = parts.netloc.rpartition("@")[2]
        for host in hosts.split(","):
            _ = urlsplit(f"//{host}").port  # A password with a bare "/" ends up here.
    except ValueError:
        return "that URL"
    hosts = hosts or dict(parse_qsl(parts.query)).get("host", "localhost")
    return "that URL" if "@" in parts.path else f"{hosts}{parts.path}"
