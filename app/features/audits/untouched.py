"""What a rebuild asks before it publishes anything, so that it never publishes a fraud."""

from contextlib import aclosing

from app.database.engine import Database
from app.eventstore.projections.projection import CannotRebuild
from app.features.audits.auditing import audit_against_the_feed
from app.features.feed.auditing import chain_faults
from domain.refusals import Code, Refusal
from domain.registry import GameRegistry


async def require_untouched(database: Database, match_id: str) -> None:
    """It follows no rules, so needs no game."""
    try:
        checks = (await audit_against_the_feed(database, None, GameRegistry(), match_id)).checks
    except Refusal as refusal:
        if refusal.code is not Code.MATCH_NOT_FOUND:
            raise
        # With its items gone too, only the feed's chain can tell.
        await require_whole_feed(database)
        return
    if failed := [each.name for each in checks if each.ok is False and each.name != "rules"]:
        raise CannotRebuild(f"a match fails `{failed[0]}`; see `tapete audit {match_id}`")


async def require_whole_feed(database: Database) -> None:
    async with aclosing(chain_faults(database)) as faults:
        async for fault in faults:
            raise CannotRebuild(f"the feed is broken at {fault.subject}; see `tapete audit`")
