"""Which of a URL's options and the `PG…` variables are obeyed, ignored or refused.

One that decides where data goes, or how it is protected, is obeyed or refused by name.
"""

import os
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from app.database.url_syntax import parameters_in
from app.runtime.settings import StartupError

# Each of libpq's parameters that a variable can give, where the URL does not.
VARIABLES = {
    name: f"PG{name.replace('_', '').upper()}"
    for names in (
        ("host", "hostaddr", "port", "user", "password", "passfile", "service", "options"),
        ("sslmode", "requiressl", "sslnegotiation", "sslsni", "channel_binding"),
        ("sslrootcert", "sslcrl", "sslcrldir", "sslcert", "sslkey", "sslcertmode"),
        ("ssl_min_protocol_version", "ssl_max_protocol_version", "target_session_attrs"),
        ("require_auth", "requirepeer", "gssencmode", "gssdelegation", "gsslib", "krbsrvname"),
    )
    for name in names
} | {"dbname": "PGDATABASE", "connect_timeout": "PGCONNECT_TIMEOUT"}
SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")

# Where libpq looks for a file that is not named: on Unix, and in Windows's own folder.
_USUAL_FILES = {
    "sslrootcert": (".postgresql/root.crt", "root.crt"),
    "sslcrl": (".postgresql/root.crl", "root.crl"),
    "sslcert": (".postgresql/postgresql.crt", "postgresql.crt"),
    "sslkey": (".postgresql/postgresql.key", "postgresql.key"),
    "passfile": (".pgpass", "pgpass.conf"),
}
_TUNING = re.compile(
    r"keepalives\w*|tcp_user_timeout|(fallback_)?application_name|load_balance_hosts"
    r"|sslcompression|(min|max)_protocol_version|pgbouncer|supa|workaround|uselibpqcompat"
    r"|connection_limit|pool\w*|(socket|command|query|idle)_timeout"
    r"|(max_)?(idle_)?(connection_)?lifetime"
    r"|(prepared_)?statement_cache_\w+|prepared_statements|default_query_exec_mode|prepare"
    r"|prepareThreshold|(connect|socket|login)Timeout|tcpKeepAlive|ApplicationName"
    r"|reWriteBatchedInserts|serverVersion|charset|(client_)?encoding|reconnect"
)
# The only values that can be obeyed. An empty one stands for "not set".
_CHOICES: dict[str, tuple[str, ...]] = {
    "sslmode": (*SSL_MODES, "no-verify"),
    "ssl": ("true", "false", "1", "0", *SSL_MODES, "no-verify"),
    "requiressl": ("1", "0"),
    "sslaccept": ("strict", "accept_invalid_certs"),
    "sslnegotiation": ("postgres", "direct"),
    "sslsni": ("1",),
    "sslcertmode": ("allow",),
    "channel_binding": ("disable", "prefer", "require"),
    "channelBinding": ("disable", "prefer", "require"),
    "gssencmode": ("disable", "prefer"),
    "gssdelegation": ("0",),
    "gsslib": ("gssapi", "sspi", ""),
    "target_session_attrs": ("any", "read-write", "primary", "read-only", "standby"),
    "targetServerType": ("primary", "any"),
    "schema": ("public",),
    "currentSchema": ("public",),
    **dict.fromkeys(("hostaddr", "service", "require_auth", "requirepeer", "sslcrldir"), ("",)),
}
_KNOWN = {*VARIABLES, *_CHOICES, "sslpassword"}
# PostgreSQL would refuse most of these too, but only once it had been sent the password.
_NO_SETTING = re.compile(
    r"ssl|tls|gss|krb|auth|scram|cert|channel|binding|encrypt|pass|pwd|^require|^service"
    r"|^(host|port|user|db|database)(name)?$|^(replication|socket)$",
    re.IGNORECASE,
)


class Options(dict[str, str]):
    """What the URL and the variables ask of the client, by libpq's names. None is empty."""

    def __init__(self, url: str) -> None:
        self._in_url = parameters_in(url)
        asked = {n: os.environ[v] for n, v in VARIABLES.items() if v in os.environ}
        # This old variable counts only where nothing else names a mode.
        if asked.pop("requiressl", "").startswith("1"):
            asked.setdefault("sslmode", "require")
        asked |= self._in_url
        self.ignored = [name for name in asked if _TUNING.fullmatch(name)]
        others = {n: v for n, v in asked.items() if n not in _KNOWN and n not in self.ignored}
        self._refuse_what_cannot_be_obeyed(asked, others)
        # Anything else is for the server.
        self.settings = {name: value for name, value in others.items() if value}
        super().__init__({n: v for n, v in asked.items() if v and n in _KNOWN})

    def file(self, name: str) -> Path | None:
        """The one that is named, or else the usual one if it is there."""
        if name in self:
            return Path(self[name]).absolute()
        unix, windows = _USUAL_FILES[name]
        usual = f"AppData/Roaming/postgresql/{windows}" if sys.platform == "win32" else unix
        with suppress(RuntimeError, OSError):  # A service may have no home, or no way into it.
            if (file := Path.home() / usual).exists():
                return file
        return None

    def source(self, name: str) -> str:
        """How a message names it, so that the operator knows where to look."""
        variable = VARIABLES.get(name, "")
        if name in self._in_url:
            return f"the database URL's {name}"
        return variable if variable in os.environ else f"the default {name}"

    def refusal(self, name: str, why: str) -> StartupError:
        return StartupError(f"Tapete cannot obey {self.source(name)}: {why}.")

    def _refuse_what_cannot_be_obeyed(
        self, asked: Mapping[str, str], others: Mapping[str, str]
    ) -> None:
        # No value is quoted: after a mistyped `&`, it may hold the password.
        for name, value in asked.items():
            if name in others and _NO_SETTING.search(name):
                raise self.refusal(name, "remove it, or spell it as psql does")
            if name in _CHOICES and value not in _CHOICES[name]:
                choices = " or ".join(filter(None, _CHOICES[name]))
                advice = f"remove it, or make it {choices}" if choices else "remove it"
                if "schema" in name.lower():
                    advice += ". For another schema, use ALTER ROLE … SET search_path"
                raise self.refusal(name, advice)
