from urllib.parse import parse_qsl, urlsplit

import pytest

from app.database.urls import place_of, read_url
from app.settings import StartupError

URL = "postgres://ana:hunter2@db/cards"


def options(query):
    [dsn] = read_url(f"{URL}?{query}").dsns
    return dict(parse_qsl(urlsplit(dsn).query))


@pytest.mark.parametrize(
    ("query", "mode"),
    [
        ("ssl=require", "require"),
        ("ssl=true", "require"),
        ("sslmode=no-verify", "require"),
        ("sslmode=require&sslsni=1", "require"),
        ("channel_binding=require", "require"),
        ("ssl=true&sslmode=verify-full", "verify-full"),
        ("ssl=verify-full&sslmode=prefer", "verify-full"),
        ("ssl=false&sslmode=require", "require"),
    ],
)
def test_each_way_of_asking_for_tls_is_obeyed_and_the_stricter_wins(query, mode):
    assert options(query) == {"sslmode": mode}


@pytest.mark.parametrize(
    "option",
    [
        "schema=game",
        "currentSchema=game",
        "sslsni=0",
        "gssencmode=require",
        "hostaddr=127.0.0.1",
        "require_auth=scram-sha-256",
        "ssl=perhaps",
        "sslrootcert=/absent.pem",
        "connect_timeout=soon",
    ],
)
def test_an_option_that_matters_and_cannot_be_obeyed_is_refused_by_name(option):
    with pytest.raises(StartupError, match=option.partition("=")[0]):
        options(option)


def test_other_drivers_tuning_is_ignored_with_a_warning():
    address = read_url(f"{URL}?connection_limit=1&pgbouncer=true&schema=public")

    assert address.dsns == ("postgresql://ana:hunter2@db/cards",)
    [warning] = address.warnings
    assert "connection_limit, pgbouncer" in warning


def test_channel_binding_is_never_dropped_in_silence():
    [warning] = read_url(f"{URL}?sslmode=require&channel_binding=require").warnings

    assert "channel_binding" in warning


def test_each_of_several_hosts_is_asked_whether_it_can_commit():
    url = "postgres://ana:hunter2@one:1,[::1]:2/cards?connect_timeout=2"

    assert read_url(url).dsns == tuple(
        f"postgresql://ana:hunter2@{host}/cards?target_session_attrs=read-write"
        for host in ("one:1", "[::1]:2")
    )
    assert read_url(url).connect_timeout == 2
    assert place_of("postgres://ana:hunter2@one:1,two:2/cards") == "one:1,two:2/cards"
