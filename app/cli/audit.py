"""`tapete audit`"""

import sys
from pathlib import Path

import click
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from msgspec.structs import replace

from app.cli.common import database_options
from app.cli.evidence import finding, report
from app.cli.printing import say
from app.cli.upkeep import on_database, signing_key_option, with_progress
from app.database.engine import Database
from app.eventstore.raw_log import match_ids
from app.eventstore.tables import entries, matches
from app.features.audits.auditing import audit_stored, unauditable
from app.features.audits.keys import borrow_signer
from app.features.feed.auditing import OF_MATCHES, feed_fault
from app.runtime.clock import system_clock
from app.runtime.ids import is_id
from app.runtime.signatures import Signer
from domain.audit.formats import Check, Verdict, verdict_of
from domain.installed import REGISTRY
from domain.refusals import Code, Refusal


@click.command(epilog="Exit status: 0 all valid, 1 a match is invalid, 2 the audit could not run.")
@click.argument("match_id", required=False)
@database_options
@signing_key_option
def audit(
    match_id: str | None,
    database_url: str | None,
    data_dir: Path | None,
    signing_key_file: str | None,
) -> None:
    """Check one stored match, or all of them, as `verify` would and against the feed.

    It changes nothing.
    """

    async def run(database: Database) -> bool:
        signer = await borrow_signer(database, signing_key_file)
        if match_id is None:
            return await _audit_all(database, signer)
        verdict = await _audit_one(database, signer, match_id.strip().lower())
        report(verdict, f"Match {match_id}")
        return verdict.valid

    sys.exit(0 if on_database(database_url, data_dir, run) else 1)


async def _audit_all(database: Database, signer: Signer | None) -> bool:
    audited = invalid = in_play = 0
    every_match = match_ids(database, (matches, entries, *OF_MATCHES))
    async with with_progress(database, every_match, "Auditing") as ids:
        async for match_id in ids:
            try:
                verdict = await _audit_one(database, signer, match_id)
            except Refusal as refusal:
                if refusal.code is not Code.MATCH_NOT_FOUND:
                    raise
                verdict = unauditable("The match has entries, but no row in `matches`.")
            for check in verdict.checks:
                if check.ok is False:
                    say(f"{match_id}  FAILED  {check.name}  {finding(check)}")
                in_play += verdict.valid and check.name == "complete" and check.ok is None
            audited += 1
            invalid += not verdict.valid
    say(f"Matches audited: {audited}. Still in play: {in_play}. At fault: {invalid}.")
    return not invalid


async def _audit_one(database: Database, signer: Signer | None, match_id: str) -> Verdict:
    fault = await feed_fault(database, match_id) if is_id(match_id) else None
    try:
        verdict = await _audit_log(database, signer, match_id)
    except Refusal as refusal:
        if not fault or refusal.code is not Code.MATCH_NOT_FOUND:
            raise
        verdict = unauditable("The match has no row in `matches`.")
    return verdict_of(*verdict.checks, fault) if fault else verdict


async def _audit_log(database: Database, signer: Signer | None, match_id: str) -> Verdict:
    # The rows can be judged without the server's key: any key seals an export that nobody keeps.
    sealer = signer or Signer(Ed25519PrivateKey.generate())
    verdict = await audit_stored(database, sealer, REGISTRY, match_id, system_clock())
    return verdict if signer else verdict_of(*map(_unsigned, verdict.checks))


def _unsigned(check: Check) -> Check:
    if check.name == "signature" and check.ok:
        return replace(check, ok=None, detail="The server's key is in a file that was not given.")
    return check
