"""Where a database URL leads, with the `PG…` variables: the same for asyncpg as for libpq.

Everything is settled here and then spelled out to each, since their own readings differ.
"""

import atexit
import getpass
import math
import os
import re
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from app.database.passfile import password_in
from app.database.tls import binding_asked_by, context_for, protection
from app.database.url_options import Options
from app.runtime.settings import StartupError

_CONNECT_SECONDS = 5.0
# Where Linux distributions build libpq to look. As PostgreSQL ships it, it looks in /tmp.
_USUAL_SOCKETS = ("/var/run/postgresql", "/run/postgresql")
# Whether each try uses TLS. Any other mode has one try, which does.
_TRIES = {"disable": (False,), "allow": (False, True), "prefer": (True, False)}
# A pooler takes these as parameters but not in `options`, and no dump depends on them.
_FOR_DISPLAY = ("timezone", "datestyle", "standard_conforming_strings")


class Host(NamedTuple):
    name: str
    port: int

    @property
    def is_socket(self) -> bool:
        return self.name.startswith("/")

    def __str__(self) -> str:
        return f"[{self.name}]:{self.port}" if ":" in self.name else f"{self.name}:{self.port}"


@dataclass(frozen=True)
class Address:
    hosts: tuple[Host, ...]
    user: str
    database: str
    # `sslmode` and what goes with it, for the hosts that are not sockets.
    tls: dict[str, str]
    session_attrs: str
    connect_timeout: float
    options: Options = field(repr=False)

    @property
    def warnings(self) -> tuple[str, ...]:
        names = ", ".join(self.options.ignored)
        return (f"The database URL's {names}: for other drivers, so ignored.",) if names else ()

    @property
    def search_path(self) -> str | None:
        """The one that is asked for, in any of the ways that PostgreSQL takes."""
        words = re.findall(r"(?:\\.|[^\s\\])+", self.options.get("options", ""))
        asked = [re.sub(r"\\(.)", r"\1", word) for word in words]
        asked += [f"{name}={value}" for name, value in self.options.settings.items()]
        found = [re.fullmatch(r"(?is)(?:-c|--)?search[_-]path=(.*)", each) for each in asked]
        return next((each[1] for each in reversed(found) if each), None)

    def password(self, host: Host) -> str:
        if "password" in self.options or not (file := self.options.file("passfile")):
            return self.options.get("password", "")
        names = {host.name, "localhost"} if host.name == _usual_host() else {host.name}
        return password_in(file, names, {str(host.port)}, {self.database}, {self.user})

    def tries(self, host: Host) -> tuple[bool, ...]:
        """Whether to use TLS, and whether to on a second try."""
        return (False,) if host.is_socket else _TRIES.get(self.tls["sslmode"], (True,))

    def for_asyncpg(self, host: Host, *, tls: bool, name: str) -> dict[str, Any]:
        """One host at a time, since it would wait for ever on the first that hangs."""
        options = self.options
        own = {"options": options["options"]} if "options" in options else {}
        return {
            "host": f"{host.name}/.s.PGSQL.{host.port}" if host.is_socket else host.name,
            "port": host.port,
            "user": self.user,
            "password": self.password(host),
            "database": self.database,
            "ssl": tls and context_for(self.tls, options.get("sslpassword", "")),
            "direct_tls": tls and options.get("sslnegotiation") == "direct",
            "target_session_attrs": self.session_attrs,
            "krbsrvname": options.get("krbsrvname", "postgres"),
            "gsslib": options.get("gsslib", "sspi" if sys.platform == "win32" else "gssapi"),
            "server_settings": options.settings | own | {"application_name": name},
            "timeout": self.connect_timeout,
        }


def read_url(url: str) -> Address:
    options = Options(url)
    hosts = _hosts(options)
    sockets = [host.is_socket for host in hosts]
    if any(sockets) and (name := binding_asked_by(options)):
        raise options.refusal(name, "a Unix socket has no TLS, so remove it or name a TCP host")
    timeout = options.get("connect_timeout", "0")
    if not re.fullmatch(r"-?\d{1,9}(\.\d+)?", timeout):
        raise options.refusal("connect_timeout", "make it a number of seconds")
    user = options.get("user") or _own_name()
    # Of several hosts, only the one that can commit is of any use.
    attrs = "read-write" if len(hosts) > 1 else "any"
    if options.get("targetServerType") == "primary":
        attrs = "primary"
    return Address(
        hosts,
        user,
        options.get("dbname", user),
        {"sslmode": "disable"} if all(sockets) else protection(options),
        options.get("target_session_attrs", attrs),
        max(float(timeout), 0) or _CONNECT_SECONDS,
        options,
    )


def libpq_target(url: str) -> tuple[str, dict[str, str]]:
    """For `psql`, `pg_dump` or `pg_restore`: its `--dbname`, and its whole environment.

    Other users can read a command line, so the first holds no password.
    """
    address = read_url(url)
    options = address.options
    settings = [
        "-c " + re.sub(r"([\s\\])", r"\\\1", f"{name}={value}")
        for name, value in options.settings.items()
        if name.lower() not in _FOR_DISPLAY
    ]
    parameters = {
        "host": ",".join(host.name for host in address.hosts),
        "port": ",".join(str(host.port) for host in address.hosts),
        "user": address.user,
        "dbname": address.database,
        "passfile": str(options.file("passfile") or ""),
        # libpq 13 lacks `primary`.
        "target_session_attrs": address.session_attrs.replace("primary", "read-write"),
        "connect_timeout": str(math.ceil(address.connect_timeout)),
        "options": " ".join([options.get("options", ""), *settings]).lstrip(),
        # It would be used in place of TLS, and so of the certificate's check.
        "gssencmode": "disable",
        **address.tls,
        **{name: options[name] for name in ("krbsrvname", "gsslib") if name in options},
    }
    quoted = {n: re.sub(r"(['\\])", r"\\\1", v) for n, v in parameters.items() if v}
    return " ".join(f"{n}='{v}'" for n, v in quoted.items()), _libpq_environment(address)


def place_of(url: str) -> str:
    """Where a URL points, for a message: never the password."""
    try:
        address = read_url(url)
    except StartupError:
        return "that URL"
    return f"{','.join(map(str, address.hosts))}/{address.database}"


def _libpq_environment(address: Address) -> dict[str, str]:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
    # Passwords that differ by host come from the passfile, where libpq finds them too.
    password, *others = {address.password(host) for host in address.hosts}
    if password and not others:
        environment["PGPASSWORD"] = password
    if address.options.get("sslnegotiation") == "direct" and address.tls["sslmode"] != "disable":
        # As a variable, a libpq before 17 passes over it.
        environment["PGSSLNEGOTIATION"] = "direct"
    if "sslcert" in address.tls and (secret := address.options.get("sslpassword")):
        # No variable can hold this one. Only we can read the file.
        descriptor, file = tempfile.mkstemp(prefix="tapete-service-")
        atexit.register(Path(file).unlink, missing_ok=True)
        with os.fdopen(descriptor, "w", encoding="utf-8") as service:
            service.write(f"[tapete]\nsslpassword={secret}\n")
        environment |= {"PGSERVICE": "tapete", "PGSERVICEFILE": file}
    return environment


def _hosts(options: Options) -> tuple[Host, ...]:
    names = options.get("host", "").split(",")
    ports = [port or "5432" for port in options.get("port", "").split(",")]
    if not all(re.fullmatch(r"[0-9]{1,5}", port) and 0 < int(port) < 65536 for port in ports):
        # Also what comes of a password with a bare "/".
        raise options.refusal("port", "it is no port's number, or the URL is malformed")
    if len(ports) not in (1, len(names)):
        raise options.refusal("port", "give one port, or one for each host")
    if any(name.startswith("@") for name in names):
        raise options.refusal("host", "name a socket by its directory")
    pairs = zip(names, ports * len(names), strict=False)
    return tuple(Host(name or _usual_host(), int(port)) for name, port in pairs)


def _usual_host() -> str:
    """Only one. asyncpg would go on to /tmp, where any user can listen, and then to TCP."""
    if sys.platform == "win32":
        return "localhost"
    return next(filter(os.path.isdir, _USUAL_SOCKETS), "/tmp")


def _own_name() -> str:
    if sys.platform == "win32":
        return getpass.getuser()
    # Not $USER, which `su` may have left as it was. Imported late, since only Unix has it.
    import pwd

    try:
        return pwd.getpwuid(os.geteuid()).pw_name
    except KeyError:
        raise StartupError("The database URL must name a user, since ours has no name.") from None
