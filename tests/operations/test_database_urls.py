"""URLs as hosting services print them, against a PostgreSQL with a password and TLS."""

import datetime
import subprocess
from urllib.parse import quote

import pytest
from click.testing import CliRunner
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from app.cli import main
from app.database.private import private_database
from app.database.private.account import Account
from tests.support.database import sql
from tests.support.tools import eventually, free_port, require

PASSWORD = "p@ss/w%rd:ñ?#"


def write_certificate(directory, account):
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=localhost")
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    for file, content in {
        "server.crt": certificate.public_bytes(pem),
        "server.key": secret,
    }.items():
        (directory / file).touch(mode=0o600)
        (directory / file).write_bytes(content)
        account.give(directory / file)


@pytest.fixture(scope="module")
def migrate(made_data_dir):
    """Runs `tapete migrate` on a URL of the hosted database, which takes only TLS."""
    with private_database(made_data_dir) as url:
        sql(url, f"ALTER ROLE tapete PASSWORD '{PASSWORD}'")
    cluster, port = made_data_dir / "postgres/cluster", free_port()
    account = Account.owning(cluster)
    write_certificate(cluster, account)
    (cluster / "pg_hba.conf").write_text("hostssl all all 127.0.0.1/32 md5\n")
    flags = ["-D", cluster, "-p", str(port), "-h", "127.0.0.1", "-k", "", "--ssl=on"]

    def migrate(form, password=PASSWORD):
        place = f"tapete:{quote(password, safe='')}@localhost:{port}/tapete"
        url = form.format(place, certificate=cluster / "server.crt")
        return CliRunner().invoke(main, ["migrate", "--database-url", url], catch_exceptions=False)

    with account.launch([require("postgres"), *flags], stderr=subprocess.DEVNULL) as postgres:
        try:
            pid_file = cluster / "postmaster.pid"
            eventually(lambda: pid_file.exists() and "ready" in pid_file.read_text())
            yield migrate
        finally:
            postgres.terminate()


@pytest.mark.parametrize(
    "form",
    [
        "postgres://{}",
        "postgresql://{}?sslmode=require",
        "postgresql://{}?sslmode=require&channel_binding=require&connect_timeout=10",
        "postgresql://{}?sslmode=verify-full&sslrootcert={certificate}",
        "postgresql://{}?ssl=require&sslsni=1&connection_limit=1&schema=public",
        "postgresql+asyncpg://{}?sslmode=prefer",
    ],
)
def test_a_hosting_services_url_is_taken_as_printed(migrate, form):
    done = migrate(form)

    assert done.exit_code == 0, done.stderr


def test_sslrootcert_system_trusts_what_the_machine_trusts(migrate, made_data_dir, monkeypatch):
    assert "certificate" in migrate("postgres://{}?sslrootcert=system").stderr

    monkeypatch.setenv("SSL_CERT_FILE", str(made_data_dir / "postgres/cluster/server.crt"))
    assert migrate("postgres://{}?sslrootcert=system").exit_code == 0


def test_sslmode_is_obeyed(migrate):
    assert "pg_hba.conf" in migrate("postgres://{}?sslmode=disable").stderr


def test_a_wrong_password_is_one_line_that_does_not_show_it(migrate):
    [line] = migrate("postgres://{}?sslmode=require", password="hunter2").stderr.splitlines()

    assert "password authentication failed" in line and "hunter2" not in line
