"""`tapete verify`: needs no server, database or network."""

import re
import sys

import click

from app.cli.evidence import UnreadableInput, read_file, report
from app.cli.flags import option
from app.cli.printing import say_json
from app.runtime.signatures import signature_holds
from domain.audit.checks import audit_of
from domain.audit.files import LARGEST_FILE, read_export, read_receipt
from domain.installed import REGISTRY


@click.command(
    epilog="Exit status: 0 valid, 1 invalid, 2 unreadable. "
    f"The size limit of a file is {LARGEST_FILE // 2**20} MiB."
)
@click.argument("file")
@option(
    "--receipt",
    "receipt_files",
    multiple=True,
    type=click.Path(allow_dash=True, readable=False),
    metavar="FILE",
    help="A receipt that a player kept. Repeat it for several.",
)
@option(
    "--public-key",
    metavar="HEX",
    help="The key that must have signed the export, from GET /v1/keys.",
)
@option("--json", "as_json", is_flag=True, help="Print the verdict as JSON.")
def verify(
    file: str, receipt_files: tuple[str, ...], public_key: str | None, as_json: bool
) -> None:
    """Check a match's export, offline. A FILE of - is standard input."""
    expected_key = None if public_key is None else _key(public_key)
    export = read_file(file, lambda data: read_export(data, REGISTRY))
    receipts = [
        read_file(path, lambda data: read_receipt(data, signature_holds)) for path in receipt_files
    ]
    verdict = audit_of(export, REGISTRY, signature_holds).verdict(receipts, expected_key)
    if as_json:
        say_json(verdict)
    else:
        name = REGISTRY.latest(export.game).name
        report(verdict, f"{name} match {export.match_id[:64]}, {len(export.entries)} entries")
    sys.exit(0 if verdict.valid else 1)


def _key(typed: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", key := typed.strip().lower()):
        raise UnreadableInput("--public-key", "a key is 64 hexadecimal digits, as in GET /v1/keys")
    return key
