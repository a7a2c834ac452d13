"""`tapete audit`"""

import sys
from pathlib import Path

import click

from app.cli.common import database_options
from app.cli.evidence import finding, report
from app.cli.printing import say
from app.cli.upkeep import on_database, signing_key_option, with_progress
from app.database.engine import Database
from app.eventstore.raw_log import match_ids
from app.eventstore.tables import entries, matches
from app.features.audits.auditing import audit_against_the_feed, unauditable
from app.features.audits.keys import borrow_signer
from app.features.feed.auditing import OF_MATCHES, chain_faults
from app.features.ratings import rebuild as ratings
from app.features.tournaments import auditing as tournaments
from app.runtime.signatures import Signer
from domain.installed import REGISTRY
from domain.record.findings import Finding
from domain.refusals import Code, Refusal
from domain.transcript.plain import plain


@click.command(
    epilog="Exit status: 0 all valid, 1 something is at fault, 2 the audit could not run."
)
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

    With no MATCH_ID it also checks the feed's chain and every tournament. It changes nothing.
    """

    async def run(database: Database) -> bool:
        signer = await borrow_signer(database, signing_key_file)
        if match_id is None:
            return await _audit_all(database, signer)
        verdict = await audit_against_the_feed(database, signer, REGISTRY, match_id.strip().lower())
        report(verdict, f"Match {match_id}")
        return verdict.valid

    sys.exit(0 if on_database(database_url, data_dir, run) else 1)


async def _audit_all(database: Database, signer: Signer | None) -> bool:
    audited = invalid = in_play = 0
    every_match = match_ids(database, (matches, entries, *OF_MATCHES))
    async with with_progress(database, every_match, "Auditing") as ids:
        async for match_id in ids:
            try:
                verdict = await audit_against_the_feed(database, signer, REGISTRY, match_id)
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
    invalid += _report([each async for each in chain_faults(database)])
    invalid += _report(await ratings.faults(database))
    async for tournament_id in tournaments.every_id(database):
        invalid += _report(await tournaments.faults(database, tournament_id))
    say(f"Matches audited: {audited}. Still in play: {in_play}. At fault: {invalid}.")
    return not invalid


def _report(faults: list[Finding]) -> bool:
    for each in faults:
        say(plain(f"{each.subject}  FAILED  {each.check}  {each.detail}"))
    return bool(faults)
