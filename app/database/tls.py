"""How a connection over the network is protected: by libpq's rules, where asyncpg's are laxer."""

import os
import ssl
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from app.database.url_options import SSL_MODES, Options

# Other ways of asking for a mode. Of several, the strictest wins.
_MODES_MEANT = {
    "sslmode": {mode: mode for mode in SSL_MODES} | {"no-verify": "require"},
    "ssl": {mode: mode for mode in SSL_MODES}
    | dict.fromkeys(("true", "1", "no-verify"), "require")
    | dict.fromkeys(("false", "0"), "disable"),
    "requiressl": {"1": "require", "0": "prefer"},
}
# Each means verify-full, by the machine's authorities if no others are named. Anyone can get a
# certificate from those, so only its name proves anything. asyncpg cannot bind the channel.
_PROOFS = {
    "channel_binding": "require",
    "channelBinding": "require",
    "sslaccept": "strict",
    "sslrootcert": "system",
}
_FILES = ("sslrootcert", "sslcrl", "sslcert", "sslkey")
_VERSIONS = {
    "tlsv1": ssl.TLSVersion.TLSv1,
    "tlsv1.1": ssl.TLSVersion.TLSv1_1,
    "tlsv1.2": ssl.TLSVersion.TLSv1_2,
    "tlsv1.3": ssl.TLSVersion.TLSv1_3,
}
_LOWEST, _HIGHEST = "ssl_min_protocol_version", "ssl_max_protocol_version"


class UnusableFile(OSError):
    def __init__(self, name: str, why: str) -> None:
        super().__init__(f"{name}: {why}")
        self.name, self.why = name, why


def binding_asked_by(options: Options) -> str | None:
    """The name of the option that requires channel binding, if one does."""
    return next(
        (n for n in ("channel_binding", "channelBinding") if options.get(n) == "require"), None
    )


def protection(options: Options) -> dict[str, str]:
    """The mode, and every file that it uses, in parameters that any libpq knows."""
    proved = any(options.get(name) == value for name, value in _PROOFS.items())
    modes = [meant[options[n]] for n, meant in _MODES_MEANT.items() if options.get(n) in meant]
    mode = "verify-full" if proved else max(modes, key=SSL_MODES.index, default="prefer")
    if options.get("sslnegotiation") == "direct" and mode in ("disable", "allow", "prefer"):
        raise options.refusal("sslnegotiation", "it needs sslmode=require or stricter")
    if mode == "disable":
        return {"sslmode": mode}
    files = {name: str(file) for name in _FILES if (file := options.file(name))}
    tls = {"sslmode": mode} | _versions(options) | files
    if "sslcert" in tls and "sslkey" not in tls:
        raise options.refusal("sslcert", "give its key as sslkey")
    if options.get("sslrootcert") == "system" or (proved and "sslrootcert" not in tls):
        tls["sslrootcert"] = _machines_authorities(options)
    if mode.startswith("verify") and "sslrootcert" not in tls:
        raise options.refusal(
            "sslmode" if options.get("sslmode") == mode else "ssl",
            "give the authority's file as sslrootcert, or sslrootcert=system for a public one",
        )
    try:
        context_for(tls, options.get("sslpassword", ""))
    except UnusableFile as error:
        raise options.refusal(error.name, error.why) from None
    return tls


def context_for(tls: Mapping[str, str], key_password: str) -> ssl.SSLContext:
    """Made for each connection, since certificates are renewed while a node runs."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = tls["sslmode"] == "verify-full"
    context.minimum_version = _VERSIONS[tls[_LOWEST].lower()]
    if _HIGHEST in tls:
        context.maximum_version = _VERSIONS[tls[_HIGHEST].lower()]
    context.set_alpn_protocols(["postgresql"])
    # As in libpq, authorities that are there are used in every mode.
    if "sslrootcert" in tls:
        with _reading(tls, "sslrootcert") as file:
            context.load_verify_locations(file)
        if "sslcrl" in tls:
            with _reading(tls, "sslcrl") as file:
                context.load_verify_locations(file)
            context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
    else:
        context.verify_mode = ssl.CERT_NONE
    if "sslcert" in tls:
        with _reading(tls, "sslcert") as file:
            # Loaded aside, to tell a bad certificate from a bad key.
            ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(file)
        with _reading(tls, "sslkey") as file:
            _require_privacy(file)
            context.load_cert_chain(tls["sslcert"], file, password=lambda: key_password)
    return context


def _versions(options: Options) -> dict[str, str]:
    versions = {_LOWEST: "TLSv1.2"} | {n: options[n] for n in (_LOWEST, _HIGHEST) if n in options}
    for name, version in versions.items():
        if version.lower() not in _VERSIONS:
            raise options.refusal(name, "make it TLSv1.2 or TLSv1.3")
    if versions[_LOWEST].lower() > versions.get(_HIGHEST, "TLSv1.3").lower():
        raise options.refusal(_HIGHEST, f"it is below {_LOWEST}")
    return versions


def _machines_authorities(options: Options) -> str:
    """As one file, since libpq knows `sslrootcert=system` only from version 16."""
    paths = ssl.get_default_verify_paths()
    if paths.cafile:
        return str(Path(paths.cafile).absolute())
    # A Python that was built elsewhere may know only the directory.
    bundle = Path(paths.capath or "", "ca-certificates.crt")
    if paths.capath and paths.openssl_cafile_env not in os.environ and bundle.is_file():
        return str(bundle)
    name = next(name for name, value in _PROOFS.items() if options.get(name) == value)
    raise options.refusal(name, "this machine has no authorities, so give a file as sslrootcert")


def _require_privacy(key: str) -> None:
    found = Path(key).stat()
    if sys.platform != "win32" and found.st_mode & (0o037 if found.st_uid == 0 else 0o077):
        raise PermissionError(0, "other users have access to it, so run chmod 600 on it")


@contextmanager
def _reading(tls: Mapping[str, str], name: str) -> Iterator[str]:
    try:
        yield tls[name]
    except ssl.SSLError:
        what = "sslcert's key, or sslpassword is wrong" if name == "sslkey" else "in PEM format"
        raise UnusableFile(name, f"{tls[name]!r} is not {what}") from None
    except OSError as error:
        raise UnusableFile(name, f"{tls[name]!r} cannot be used: {error.strerror}") from None
