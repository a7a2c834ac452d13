"""`tapete verify`: needs no server, database or network."""

import re
from pathlib import Path
from typing import NoReturn

import click

from app.cli.evidence import UnreadableInput, conclude, read_file, reading
from app.cli.flags import option
from app.runtime.signatures import signature_holds
from domain.audit.checks import audit_of
from domain.audit.files import LARGEST_FILE, Kept, read_evidence, read_receipts
from domain.installed import REGISTRY


@click.command(
    epilog="Exit status: 0 valid, 1 invalid, 2 unreadable. "
    f"The size limit of a file is {LARGEST_FILE // 2**20} MiB."
)
@click.argument("file", metavar="FILE|DIR")
@option(
    "--receipt",
    "receipt_files",
    multiple=True,
    type=click.Path(allow_dash=True, readable=False),
    metavar="FILE",
    help="A receipt that somebody kept, or a player's evidence. Repeat it for several.",
)
@option(
    "--public-key",
    metavar="HEX",
    help="The key that must have signed the export or the feed, from GET /v1/keys.",
)
@option(
    "--player-key",
    "player_keys",
    multiple=True,
    metavar="HEX",
    help="A player's key, which must be a seat's. Repeat it for several.",
)
@option("--json", "as_json", is_flag=True, help="Print the verdict as JSON.")
def verify(
    file: str,
    receipt_files: tuple[str, ...],
    public_key: str | None,
    player_keys: tuple[str, ...],
    as_json: bool,
) -> None:
    """Check a match's export, a player's evidence or an archive, offline.

    A FILE of - is standard input.
    """
    server_key = None if public_key is None else _key(public_key, "--public-key")
    keys = [_key(each, "--player-key") for each in player_keys]
    kept = [
        read_file(path, lambda data: read_receipts(data, signature_holds)) for path in receipt_files
    ]
    if file != "-" and Path(file).is_dir():
        if keys:
            raise UnreadableInput("--player-key", "it is for one match, and not for an archive")
        _verify_archive(Path(file), kept, server_key, as_json)
    if any(each.of_the_feed for each in kept):
        raise UnreadableInput("--receipt", "the feed's receipt is for an archive, not for a match")
    evidence = read_file(file, lambda data: read_evidence(data, REGISTRY, signature_holds))
    export = evidence.export
    verdict = audit_of(export, REGISTRY, signature_holds).verdict(
        [*evidence.receipts, *(receipt for each in kept for receipt in each.receipts)],
        server_key or evidence.public_key,
        [*keys, *filter(None, [evidence.player_key])],
    )
    name = REGISTRY.latest(export.game).name
    subject = f"{name} match {export.match_id[:64]}, {len(export.entries)} entries"
    conclude(verdict, subject, as_json=as_json)


def _verify_archive(folder: Path, kept: list[Kept], key: str | None, as_json: bool) -> NoReturn:
    # Imported late, since a single file needs none of it.
    from app.archive.verifying import verify_archive
    from app.cli.progress import tracked

    with reading(str(folder)):
        report = verify_archive(folder, REGISTRY, kept, key, tracked)
    conclude(report.verdict, f"Archive {folder}", report.incomplete, as_json=as_json)


def _key(typed: str, flag: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", key := typed.strip().lower()):
        where = "GET /v1/keys" if flag == "--public-key" else "a seat's `key`"
        raise UnreadableInput(flag, f"a key is 64 hexadecimal digits, as in {where}")
    return key
