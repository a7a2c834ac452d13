"""Certificates, a PostgreSQL that uses one, and a server that only pretends to be it."""

import asyncio
import datetime
import ssl
import subprocess
from contextlib import contextmanager, suppress

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from app.database.private.account import Account
from tests.support.listening import listening
from tests.support.tools import eventually, free_port, require

PEM = serialization.Encoding.PEM
SSL_REQUEST = 80877103
ASK_FOR_A_CLEARTEXT_PASSWORD = b"R\0\0\0\x08\0\0\0\x03"


def write_certificate(directory, stem, name="localhost", password=None, self_signed=False):
    """STEM.crt and STEM.key; STEM.ca, its authority; and STEM.crl, which revokes it."""
    key, issuers_key = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
    issuer = x509.Name.from_rfc4514_string(f"CN={stem} authority")
    subject = x509.Name.from_rfc4514_string(f"CN={name},O={stem}")
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    authority = (
        x509.CertificateBuilder(issuer, issuer, issuers_key.public_key(), 2, now - day, now + day)
        .add_extension(x509.BasicConstraints(ca=True, path_length=None), critical=True)
        .sign(issuers_key, hashes.SHA256())
    )
    if self_signed:
        issuer, issuers_key = subject, key
    certificate = (
        x509.CertificateBuilder(issuer, subject, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), critical=False)
        .sign(issuers_key, hashes.SHA256())
    )
    revoked = [x509.RevokedCertificateBuilder(1, now - day).build()]
    revocations = x509.CertificateRevocationListBuilder(issuer, now - day, now + day, [], revoked)
    lock = serialization.NoEncryption()
    if password:
        lock = serialization.BestAvailableEncryption(password.encode())
    for suffix, content in {
        "ca": authority.public_bytes(PEM),
        "crt": certificate.public_bytes(PEM),
        "key": key.private_bytes(PEM, serialization.PrivateFormat.PKCS8, lock),
        "crl": revocations.sign(issuers_key, hashes.SHA256()).public_bytes(PEM),
    }.items():
        (directory / f"{stem}.{suffix}").touch(mode=0o600)
        (directory / f"{stem}.{suffix}").write_bytes(content)


@contextmanager
def postgres_with_tls(cluster, rules):
    """Gives its port, on 127.0.0.1 and on a socket in `cluster`, beside the certificates."""
    account, port = Account.owning(cluster), free_port()
    write_certificate(cluster, "server")
    write_certificate(cluster, "client", name="tapete", password="open sesame")
    for file in ("server.crt", "server.key", "client.ca"):
        account.give(cluster / file)
    (cluster / "pg_hba.conf").write_text(rules)
    flags = ["-D", cluster, "-p", str(port), "-h", "127.0.0.1", "-k", cluster]
    flags += ["--ssl=on", "--ssl_ca_file=client.ca"]
    with account.launch([require("postgres"), *flags], stderr=subprocess.DEVNULL) as postgres:
        try:
            pid_file = cluster / "postmaster.pid"
            eventually(lambda: pid_file.exists() and "ready" in pid_file.read_text())
            yield port
        finally:
            postgres.terminate()


@contextmanager
def impostor(directory, *, tls=True):
    """Asks for the password in clear. Gives its port, and the list of those that it is sent."""
    write_certificate(directory, "impostor", self_signed=True)
    context, passwords = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    context.load_cert_chain(directory / "impostor.crt", directory / "impostor.key")

    async def handle(reader, writer):
        async def message():
            return await reader.readexactly(int.from_bytes(await reader.readexactly(4)) - 4)

        with suppress(OSError, asyncio.IncompleteReadError, asyncio.CancelledError):
            if int.from_bytes(await message()) == SSL_REQUEST:
                writer.write(b"S" if tls else b"N")
                if tls:
                    await writer.start_tls(context)
                await message()
            writer.write(ASK_FOR_A_CLEARTEXT_PASSWORD)
            if await reader.readexactly(1) == b"p":
                passwords.append((await message()).rstrip(b"\0").decode())
        writer.close()

    with listening(handle) as port:
        yield port, passwords
