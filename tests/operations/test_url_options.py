import os
import pwd

import pytest

from app.database.urls import place_of, read_url
from app.runtime.settings import StartupError
from tests.support.tls import write_certificate

URL = "postgres://ana:hunter2@db/cards"


@pytest.fixture(autouse=True)
def only_the_url_counts(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("PG")]:
        monkeypatch.delenv(name)
    write_certificate(tmp_path, "authority")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PGSSLROOTCERT", str(tmp_path / "authority.ca"))


def read(query):
    return read_url(f"{URL}?{query}")


@pytest.mark.parametrize(
    ("query", "mode"),
    [
        ("ssl=require", "require"),
        ("ssl=true", "require"),
        ("sslmode=no-verify", "require"),
        ("sslmode=require&sslsni=1", "require"),
        ("channel_binding=require", "verify-full"),
        ("ssl=true&sslmode=verify-full", "verify-full"),
        ("ssl=verify-full&sslmode=prefer", "verify-full"),
        ("ssl=false&sslmode=require", "require"),
    ],
)
def test_each_way_of_asking_for_tls_is_obeyed_and_the_stricter_wins(query, mode):
    assert read(query).tls["sslmode"] == mode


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
        read(option)


def test_other_drivers_tuning_is_ignored_with_a_warning():
    address = read_url(f"{URL}?connection_limit=1&pgbouncer=true&schema=public")

    assert address.options.settings == {}
    [warning] = address.warnings
    assert "connection_limit, pgbouncer" in warning


@pytest.mark.parametrize(
    "url",
    [
        "postgres://ana:hun@ter2@db/cards",
        "postgres://ana:hun/ter2@db/cards",
        "postgres://ana:12/ter2@db/cards",
        "postgres://ana:hun%ter2@db/cards",
        "postgres://ana:hun%00ter2@db/cards",
        "postgres://ana:hun%FFter2@db/cards",
        "postgres://db?password=hun@ter2",
        "postgres://db/cards?password=hun&ter2",
        "postgres://ana:hunter2/cards",
    ],
)
def test_a_password_that_breaks_the_url_is_refused_and_no_part_of_it_is_shown(url):
    with pytest.raises(StartupError, match="malformed") as refusal:
        read_url(url)

    assert "ter2" not in str(refusal.value) + place_of(url)


def test_with_no_host_or_user_it_is_one_socket_and_the_processs_own_name(monkeypatch):
    monkeypatch.setenv("USER", "somebody_else")
    monkeypatch.setenv("LOGNAME", "somebody_else")

    address = read_url("postgresql:///tapete")

    assert [host.is_socket for host in address.hosts] == [True]
    assert address.user == pwd.getpwuid(os.geteuid()).pw_name


@pytest.mark.parametrize(
    ("query", "path"),
    [
        ("options=-c%20search_path%3Da,%5C%20b%20-cjit%3Doff", "a, b"),
        ("options=--search-path%3Da%20-cSEARCH_PATH%3Db", "b"),
        ("search_path=b&options=-csearch_path%3Da", "b"),
        ("password=search_path=a", None),
    ],
)
def test_the_search_path_is_found_however_it_is_asked_for(query, path):
    assert read(query).search_path == path


def test_each_of_several_hosts_is_asked_whether_it_can_commit():
    url = "postgres://ana:hunter2@one:1,[::1]:2/cards?connect_timeout=2"

    assert read_url(url).hosts == (("one", 1), ("::1", 2))
    assert read_url(url).session_attrs == "read-write"
    assert read_url(url).connect_timeout == 2
    assert place_of("postgres://ana:hunter2@one:1,two:2/cards") == "one:1,two:2/cards"
