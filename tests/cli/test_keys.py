import asyncio
import json
import subprocess
from unittest.mock import ANY

import pytest
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from app.features.audits.keys import list_keys, load_signer
from app.runtime.settings import StartupError
from app.runtime.signatures import public_hex, read_key_file
from domain.audit.formats import SigningKey
from tests.audit.recording import KEY, OTHER_KEY, Recording, verdict
from tests.cli.running import on_database, prepare, refusal, run, store
from tests.support.database import sql
from tests.support.tools import require


def as_pem(key, encryption=None):
    encryption = encryption or pem.NoEncryption()
    return key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, encryption)


@pytest.fixture
def key_file(tmp_path):
    (tmp_path / "key.pem").write_bytes(as_pem(KEY))
    return str(tmp_path / "key.pem")


def test_nodes_that_start_together_make_one_key(database_url):
    async def start_eight(database):
        return await asyncio.gather(*(load_signer(database, None) for _ in range(8)))

    (key,) = {signer.public_key for signer in on_database(database_url, start_eight)}

    assert prepare(database_url).public_key == key
    assert on_database(database_url, list_keys) == [SigningKey(key, False, None)]


def test_a_key_file_retires_the_stored_key_and_leaves_no_private_half(database_url, key_file):
    first = prepare(database_url).public_key

    assert prepare(database_url, key_file).public_key == public_hex(KEY)
    assert on_database(database_url, list_keys) == [
        SigningKey(public_hex(KEY), False, None),
        SigningKey(first, True, ANY),
    ]
    assert sql(database_url, "SELECT FROM signing_keys WHERE private_key IS NOT NULL") == []


def test_a_node_that_is_not_given_the_key_file_does_not_replace_its_key(database_url, key_file):
    prepare(database_url, key_file)

    with pytest.raises(StartupError, match="give it as --signing-key-file"):
        prepare(database_url)

    assert on_database(database_url, list_keys) == [SigningKey(public_hex(KEY), False, None)]


def test_going_back_to_a_key_makes_it_current_again(database_url, key_file, tmp_path):
    (other := tmp_path / "other.pem").write_bytes(as_pem(OTHER_KEY))
    keys = [prepare(database_url, file).public_key for file in (key_file, other, key_file)]

    assert on_database(database_url, list_keys) == [
        SigningKey(keys[0], False, None),
        SigningKey(keys[1], True, ANY),
    ]


def test_export_and_audit_use_the_servers_key_and_never_replace_it(
    database_url, key_file, tmp_path
):
    prepare(database_url, key_file)
    (match,) = store(database_url, Recording("plaga").start().play())
    (tmp_path / "other.pem").write_bytes(as_pem(OTHER_KEY))

    def tapete(command, *flags):
        return run(command, match, "--database-url", database_url, *flags)

    export = json.loads(tapete("export", "--signing-key-file", key_file).stdout)
    assert verdict(export, public_key=public_hex(KEY)).valid
    assert tapete("audit", "--signing-key-file", key_file).exit_code == 0
    assert tapete("audit").exit_code == 0
    assert "not proven  signature" in tapete("audit").stdout
    assert "--signing-key-file" in refusal(tapete("export"))
    assert "never used" in refusal(tapete("export", "--signing-key-file", tmp_path / "other.pem"))
    assert on_database(database_url, list_keys) == [SigningKey(public_hex(KEY), False, None)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("form", ["hexadecimal", "pem"])
def test_a_key_file_may_be_in_either_form_as_any_shell_saves_it(tmp_path, form, encoding):
    text = as_pem(KEY).decode() if form == "pem" else KEY.private_bytes_raw().hex() + "\n"
    (tmp_path / "key").write_text(text, encoding, newline="\r\n")

    assert public_hex(read_key_file(tmp_path / "key")) == public_hex(KEY)


def test_the_key_that_openssl_makes_is_read(tmp_path):
    openssl, file = require("openssl"), tmp_path / "key.pem"
    subprocess.run([openssl, "genpkey", "-algorithm", "ed25519", "-out", file], check=True)
    public = subprocess.check_output([openssl, "pkey", "-in", file, "-pubout", "-outform", "DER"])

    assert public_hex(read_key_file(file)) == public[-32:].hex()


BAD_FILES = {
    "No such file": None,
    "is empty": "\r\n".encode("utf-16"),
    "holds no private key": b"not quite a secret \xff",
    "password": as_pem(KEY, pem.BestAvailableEncryption(b"x")),
    "not Ed25519": as_pem(X25519PrivateKey.generate()),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_key_file_is_refused_with_the_cause_and_the_cure(tmp_path, cause):
    if BAD_FILES[cause]:
        (tmp_path / "key").write_bytes(BAD_FILES[cause])

    with pytest.raises(StartupError, match=f"{cause}.*openssl genpkey"):
        read_key_file(str(tmp_path / "key"))
