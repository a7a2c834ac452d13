"""Everything that an operator can set. Each field is a flag and a `TAPETE_` variable."""

from typing import Literal

from msgspec import Struct

POOL_SIZE = 10


class Settings(Struct, frozen=True, kw_only=True):
    database_url: str
    # Past a pooler, for LISTEN.
    listen_url: str | None = None
    pool_size: int = POOL_SIZE
    host: str = "127.0.0.1"
    port: int = 8000
    workers: int = 1
    bot_delay: float = 0.5
    remind_seconds: float = 60.0
    signup: Literal["open", "closed"] = "open"
    signing_key_file: str | None = None
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    cors_origins: tuple[str, ...] = ("*",)
    # Those of Chrome, Chromium, Firefox, Safari and Edge.
    push_origins: tuple[str, ...] = (
        "https://fcm.googleapis.com",
        "https://jmt17.google.com",
        "https://updates.push.services.mozilla.com",
        "https://*.push.apple.com",
        "https://*.notify.windows.com",
    )
    # Addresses or networks whose `X-Forwarded-For` is believed.
    trusted_proxies: tuple[str, ...] = ()

    # With this off, none of the next five applies. Each process counts for itself.
    rate_limits: bool = True
    players_per_hour: int = 300  # by address
    matches_per_hour: int = 300  # by player
    commands_per_minute: int = 1200  # by player
    room_misses_per_hour: int = 120  # by address
    streams_per_address: int = 400  # streams and held requests

    max_streams: int = 15_000  # streams and held requests, by process
    body_seconds: float = 10.0  # to send a whole request
    slow_reader_seconds: float = 30.0  # until a stream that is not read is dropped
    cache_megabytes: int = 36  # for matches that nobody is watching


class StartupError(Exception):
    """Something the operator must put right. It is shown as one line, with no traceback."""
