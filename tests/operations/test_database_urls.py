"""URLs and `PG…` variables, given to Tapete and to `psql`, before a PostgreSQL with TLS.

A row is a line as in a shell: variables, then the URL.
"""

import asyncio
import os
import re
import shutil
import subprocess
from urllib.parse import quote

import pytest
from click.testing import CliRunner
from sqlalchemy import text

from app.cli import main
from app.database.engine import Database
from app.database.failures import explained
from app.database.private import private_database
from app.database.urls import libpq_target
from app.runtime.settings import StartupError
from tests.support.database import sql
from tests.support.tls import impostor, postgres_with_tls, write_certificate
from tests.support.tools import free_port, require

PASSWORD = "p@ss/w%rd:ñ?#"
RULES = """
local all all scram-sha-256
hostssl certified all 127.0.0.1/32 cert
hostssl plain all 127.0.0.1/32 reject
hostssl all all 127.0.0.1/32 scram-sha-256
hostnossl a,plain all 127.0.0.1/32 scram-sha-256
"""
WHERE_AM_I = """
    SELECT concat_ws(' ', current_database(), session_user,
        CASE WHEN inet_client_addr() IS NULL THEN 'socket' ELSE coalesce(version, 'clear') END,
        nullif(current_setting('search_path'), '"$user", public'))
    FROM pg_stat_ssl WHERE pid = pg_backend_pid()
"""
A, B = "a tapete TLSv1.3", "b tapete TLSv1.3"
CLEAR, SOCKET = "a tapete clear", "a tapete socket"
CERTIFIED = "//tapete@{host}/certified?sslcert={files}/client.crt&sslkey={files}/client.key"

SAME = [
    ("{a}", A),
    ("{a}?dbname=b", B),
    ("{a}?dbname=a&dbname=b&", B),
    ("{a}?dbname=", "tapete tapete TLSv1.3"),
    ("{a}?%64bname=%62", B),
    ("PGDATABASE=b {a}", A),
    ("PGDATABASE=b //{login}@{host}/", B),
    ("//{login}@{host}/a#b%20'c\\", "a#b 'c\\ tapete TLSv1.3"),
    ("{a}?user=ana&password=a+b?#", "a ana TLSv1.3"),
    ("//ana:a+b?#@{host}/a", "a ana TLSv1.3"),
    ("PGUSER=ana PGPASSWORD=a+b?# //{host}/a", "a ana TLSv1.3"),
    ("PGUSER=ana PGPASSWORD=wrong {a}", A),
    ("PGPASSWORD={password} //tapete:@{host}/a", A),
    ("PGPASSWORD= PGPASSFILE={files}/pgpass //tapete@{host}/a", A),
    ("PGPASSWORD=wrong //tapete@{host}/a?password=&passfile={files}/pgpass", A),
    ("HOME={trusting} //tapete@{host}/a", A),
    ("{a}?host={files}", SOCKET),
    ("//{login}@localhost:{closed}/a?port={port}", A),
    ("//{login}@[::1]:{port}/a?host=localhost", A),
    ("//{login}@[::ffff:127.0.0.1]:{port}/a", A),
    ("//{login}@:{port}/a?host=localhost", A),
    ("//{login}@{encoded_files}:{port}/a", SOCKET),
    ("PGHOST={files} PGPORT={port} //{login}@/a", SOCKET),
    ("PGHOST={files} PGPORT={closed} {a}", A),
    ("PGPORT={port} //{login}@localhost/a", A),
    ("//{login}@localhost:{closed},{host}/a?target_session_attrs=read-write&connect_timeout=2", A),
    ("//{login}@/a?host=localhost,{files}&port={closed},{port}", SOCKET),
    ("PGHOST=localhost,localhost PGPORT={closed},{port} //{login}@/a", A),
    ("PGHOSTADDR=127.0.0.2 {a}?hostaddr=", A),
    ("{a}?options=-csearch_path%3Dgame", f"{A} game"),
    ("PGOPTIONS=--search-path=game {a}", f"{A} game"),
    ("PGOPTIONS=--search-path=game {a}?options=", A),
    ("{a}?sslmode=disable", CLEAR),
    ("{a}?sslmode=allow", CLEAR),
    ("{b}?sslmode=allow", B),
    ("//{login}@{host}/plain", "plain tapete clear"),
    ("{a}?ssl=true", A),
    ("{a}?sslmode=disable&sslmode=require", A),
    ("PGSSLMODE=disable {a}", CLEAR),
    ("PGSSLMODE=disable {a}?sslmode=require", A),
    ("PGREQUIRESSL=1 PGSSLMODE=disable {a}", CLEAR),
    ("PGGSSENCMODE=require {a}?gssencmode=disable", A),
    ("PGSSLMODE=verify-full {a}?host={files}", SOCKET),
    ("{a}?sslmode=verify-full&sslrootcert={ours}", A),
    ("{by_address}?sslmode=verify-ca&sslrootcert={ours}", A),
    ("HOME={trusting} {a}?sslmode=verify-full", A),
    ("{a}?sslmode=prefer&sslrootcert={other}", CLEAR),
    ("{a}?ssl_max_protocol_version=tlsv1.2", "a tapete TLSv1.2"),
    ("PGSSLMAXPROTOCOLVERSION=TLSv1.2 {a}", "a tapete TLSv1.2"),
    (f"{CERTIFIED}&sslpassword=open%20sesame", "certified tapete TLSv1.3"),
    ("SSL_CERT_FILE={ours} {a}?sslmode=require&channel_binding=require", A),
    ("{a}?channel_binding=require&sslrootcert={ours}", A),
    ("PGCHANNELBINDING=require PGSSLROOTCERT={ours} {a}", A),
    ("HOME={trusting} {a}?channel_binding=require", A),
    ("PGCHANNELBINDING=require {a}?channel_binding=disable", A),
]
# What other drivers and later versions of libpq take.
BEYOND_PSQL = [
    ("{a}?ssl=require&sslsni=1&connection_limit=1&schema=public&pgbouncer=true", A),
    ("{a}?sslmode=no-verify&targetServerType=primary&connect_timeout=2.5", A),
    ("{a}?search_path=game,%20public&TimeZone=UTC", f"{A} game, public"),
    ("{a}?options=-csearch_path=game", f"{A} game"),
    ("SSL_CERT_FILE={ours} {a}?sslrootcert=system", A),
    ("SSL_CERT_FILE={ours} {a}?sslaccept=strict", A),
    ("SSL_CERT_FILE={ours} {a}?channelBinding=require", A),
]
NEITHER = [
    ("{b}?sslmode=disable", "pg_hba.conf"),
    ("//tapete:hunter2@{host}/b", "password authentication failed"),
    ("//tapete:hunter2@{host}/b?sslmode=allow", "password authentication failed"),
    ("PGPASSFILE={files}/open_pgpass //tapete@{host}/a", "password authentication failed"),
    ("{a}?port={closed}", "refused"),
    ("PGREQUIRESSL=1 //{login}@{host}/plain", "pg_hba.conf"),
    ("//{login}@{host}/plain?requiressl=1", "pg_hba.conf"),
    ("{a}?sslmode=require&sslrootcert={other}", "certificate is not trusted"),
    ("{b}?sslmode=prefer&sslrootcert={other}", "certificate is not trusted"),
    ("HOME={distrusting} {a}?sslmode=require", "certificate is not trusted"),
    ("{by_address}?sslmode=verify-full&sslrootcert={ours}", "mismatch"),
    ("PGSSLMODE=verify-full PGSSLROOTCERT={other} {a}?channel_binding=require", "not trusted"),
    ("PGSSLCRL={files}/server.crl {a}?sslmode=require&sslrootcert={ours}", "revoked"),
    ("PGTARGETSESSIONATTRS=standby {a}", "Cannot use"),
    ("{a}?nonsense=1", "nonsense"),
]
# Before anything is sent, whatever `psql` would do.
REFUSED = [
    ("{a}?sslmode=", "URL's sslmode"),
    ("{a}?sslmode=require#top", "URL's sslmode"),
    ("{a}?sslmode=verify-full", "sslrootcert"),
    ("{a}?sslMode=verify-full", "sslMode"),
    ("{a}?ssl-mode=REQUIRED", "ssl-mode"),
    ("{a}?database=b", "URL's database"),
    ("{a}?service=cards", "URL's service"),
    ("{a}?replication=database", "replication"),
    ("{a}?host={files}&channel_binding=require", "channel_binding: a Unix socket"),
    ("{a}?host=localhost,localhost&port=1,2,3", "URL's port"),
    ("{a}?host=%40abstract", "URL's host"),
    ("{a}?sslnegotiation=direct", "sslnegotiation"),
    ("{a}?target_session_attrs=prefer-standby", "target_session_attrs"),
    ("{a}?sslrootcert={files}/pgpass", "sslrootcert"),
    ("{a}?sslcert={files}/client.crt", "sslkey"),
    (f"{CERTIFIED}&sslpassword=hunter2", "sslpassword"),
    ("{a}?sslcert={files}/server.crt&sslkey={files}/open.key", "chmod 600"),
    ("SSL_CERT_FILE=/absent {a}?channel_binding=require", "no authorities"),
    *(
        (f"{variable} {{a}}", variable.partition("=")[0])
        for variable in (
            "PGHOSTADDR=127.0.0.1",
            "PGSERVICE=cards",
            "PGREQUIREAUTH=scram-sha-256",
            "PGREQUIREPEER=postgres",
            "PGGSSENCMODE=require",
            "PGGSSDELEGATION=1",
            "PGSSLCRLDIR=/absent",
            "PGSSLCRL=/absent PGSSLROOTCERT={ours}",
            "PGSSLROOTCERT=/absent",
            "PGSSLCERTMODE=require",
            "PGSSLSNI=0",
            "PGSSLMODE=",
            "PGCHANNELBINDING=yes",
            "PGSSLMINPROTOCOLVERSION=SSLv3",
            "PGSSLMAXPROTOCOLVERSION=TLSv1.2 PGSSLMINPROTOCOLVERSION=TLSv1.3",
            "PGCONNECT_TIMEOUT=soon",
        )
    ),
]


@pytest.fixture(scope="module")
def blanks(made_data_dir):
    """Starts the database, and gives what the rows' braces stand for."""
    with private_database(made_data_dir) as url:
        sql(url, "ALTER ROLE tapete SET password_encryption = 'scram-sha-256'")
        sql(url, f"ALTER ROLE tapete PASSWORD '{PASSWORD}'")
        sql(url, "CREATE ROLE ana LOGIN PASSWORD 'a+b?#'")
        for name in ("a", "b", "plain", "certified", "a#b 'c\\"):
            sql(url, f'CREATE DATABASE "{name}"')
    files = made_data_dir / "postgres/cluster"
    with postgres_with_tls(files, RULES) as port:
        write_certificate(files, "other")
        homes = {"trusting": "server.ca", "distrusting": "other.ca"}
        for home, certificate in homes.items():
            (files / home / ".postgresql").mkdir(parents=True)
            shutil.copy(files / certificate, files / home / ".postgresql/root.crt")
        escaped = PASSWORD.replace(":", r"\:")
        for file, mode in (("pgpass", 0o600), ("trusting/.pgpass", 0o600), ("open_pgpass", 0o644)):
            (files / file).write_text(f"*:*:b:*:wrong\nlocalhost:{port}:*:tapete:{escaped}\n")
            (files / file).chmod(mode)
        shutil.copy(files / "server.key", files / "open.key").chmod(0o644)
        login = f"tapete:{quote(PASSWORD, safe='')}"
        yield {
            **{name: f"//{login}@localhost:{port}/{name}" for name in ("a", "b")},
            **{home: files / home for home in homes},
            "by_address": f"//{login}@127.0.0.1:{port}/a",
            "login": login,
            "password": PASSWORD,
            "host": f"localhost:{port}",
            "port": port,
            "closed": free_port(),
            "files": files,
            "encoded_files": quote(str(files), safe=""),
            "ours": files / "server.ca",
            "other": files / "other.ca",
        }


@pytest.fixture
def given(blanks, monkeypatch, tmp_path):
    """Sets a row's variables, and no others, and gives its URL."""
    for name in [name for name in os.environ if name.startswith("PG")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("SSL_CERT_FILE", str(blanks["other"]))

    def given(row, **more):
        *variables, url = row.format(**blanks, **more).split()
        for variable in variables:
            monkeypatch.setenv(*variable.split("=", 1))
        return f"postgresql:{url}"

    return given


def tapete_reaches(url):
    async def ask():
        async with Database(url) as database:
            return (await database.rows(text(WHERE_AM_I)))[0][0]

    with explained(url):
        return asyncio.run(ask())


def tapetes_refusal(url):
    with pytest.raises(StartupError) as refusal:
        tapete_reaches(url)
    [line] = str(refusal.value).splitlines()
    assert not any(secret in line for secret in (PASSWORD, quote(PASSWORD, safe=""), "hunter2"))
    return line


def psql_reaches(dbname, environment=None):
    """None if it does not get in."""
    command = [require("psql"), "-XAtw", "-c", WHERE_AM_I, "--dbname", dbname]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    return done.stdout.strip() if done.returncode == 0 else None


def require_a_psql_that_reads(row):
    if "HOME=" in row:
        version = subprocess.check_output([require("psql"), "--version"], text=True)
        if int(re.search(r"\d+", version)[0]) < 15:
            pytest.skip("this psql does not look at HOME")


def target_reaches(url):
    dbname, environment = libpq_target(url)
    assert not any(secret in dbname for secret in ("password", PASSWORD, "a+b", "sesame"))
    return psql_reaches(dbname, environment)


@pytest.mark.parametrize(("row", "place"), SAME)
def test_tapete_and_psql_reach_the_same_database_with_the_same_protection(given, row, place):
    url = given(row)

    assert (tapete_reaches(url), target_reaches(url)) == (place,) * 2
    require_a_psql_that_reads(row)
    assert psql_reaches(url) == place


@pytest.mark.parametrize(("row", "place"), BEYOND_PSQL)
def test_a_url_that_psql_may_not_take_is_put_in_its_words(given, row, place):
    url = given(row)

    assert (tapete_reaches(url), target_reaches(url)) == (place,) * 2


@pytest.mark.parametrize(("row", "cause"), NEITHER)
def test_where_psql_does_not_get_in_neither_does_tapete(given, row, cause):
    url = given(row)

    assert cause in tapetes_refusal(url)
    assert target_reaches(url) is None
    require_a_psql_that_reads(row)
    assert psql_reaches(url) is None


@pytest.mark.parametrize(("row", "name"), REFUSED)
def test_what_cannot_be_obeyed_is_refused_by_name(given, row, name):
    url = given(row)

    line = tapetes_refusal(url)

    assert line.startswith("Tapete cannot obey") and name in line
    with pytest.raises(StartupError, match=name):
        libpq_target(url)


@pytest.mark.parametrize(
    "row",
    [
        "{a}?channel_binding=require",
        "{a}?sslrootcert=system",
        "{a}?sslaccept=strict&sslrootcert={other}",
        "SSL_CERT_FILE={ours} {by_address}?channel_binding=require",
        "SSL_CERT_FILE={ours} {by_address}?sslrootcert=system&sslmode=require",
        "SSL_CERT_FILE={ours} HOME={distrusting} {a}?channel_binding=require",
        "PGSSLMODE=verify-full PGSSLROOTCERT={other} {a}?ssl=true",
    ],
)
def test_a_server_that_must_be_proved_needs_the_right_authority_and_name(given, row):
    url = given(row)

    assert "certificate is not trusted" in tapetes_refusal(url)
    assert target_reaches(url) is None


@pytest.mark.parametrize("tls", [True, False])
@pytest.mark.parametrize(
    "row",
    [
        "{false}?channel_binding=require",
        "{false}?sslmode=require&channel_binding=require",
        "{false}?sslmode=disable&channel_binding=require",
        "PGCHANNELBINDING=require {false}",
        "PGSSLMODE=verify-full PGSSLROOTCERT={ours} {false}?channel_binding=require",
        "{false}?sslmode=require&sslrootcert={ours}",
    ],
)
def test_an_impostor_gets_no_password(given, tmp_path, row, tls):
    with impostor(tmp_path, tls=tls) as (port, passwords):
        url = given(row, false=f"//tapete:hunter2@localhost:{port}/a")

        assert ("not trusted" if tls else "rejected SSL") in tapetes_refusal(url)
        assert (psql_reaches(url), target_reaches(url)) == (None, None)

    assert passwords == []


@pytest.mark.parametrize(("mode", "tls"), [("require", True), ("prefer", False)])
def test_where_no_proof_is_asked_the_impostor_does_get_it_as_from_psql(given, tmp_path, mode, tls):
    with impostor(tmp_path, tls=tls) as (port, passwords):
        url = given(f"//tapete:hunter2@localhost:{port}/a?sslmode={mode}")
        tapetes_refusal(url)
        psql_reaches(url)

    assert passwords == ["hunter2"] * 2


def test_a_refusal_for_channel_binding_says_why_and_what_to_do(given):
    url = given("PGCHANNELBINDING=require {a}")

    [line] = CliRunner().invoke(main, ["migrate", "--database-url", url]).stderr.splitlines()

    for words in ("not trusted", "PGCHANNELBINDING", "cannot bind the channel", "sslrootcert"):
        assert words in line


@pytest.mark.parametrize("scheme", ["postgres:", "postgresql:", "postgresql+asyncpg:"])
def test_a_hosting_services_url_is_taken_as_printed(given, scheme):
    row = "SSL_CERT_FILE={ours} {b}?sslmode=require&channel_binding=require&connect_timeout=10"
    url = given(row).replace("postgresql:", scheme)

    done = CliRunner().invoke(main, ["migrate", "--database-url", url], catch_exceptions=False)

    assert done.exit_code == 0, done.stderr
