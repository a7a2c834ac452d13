from typing import Any

from app.api.operations import Call, operation
from app.api.replies import Reply, json_reply
from app.api.schemas import KeyList, ReceiptQuery
from app.audits import auditing, exporting, signing
from domain.audit.formats import Export, Receipt, Verdict
from domain.instants import instant
from domain.refusals import Code, Refusal

_ONCE_OVER = (Code.MATCH_NOT_FOUND, Code.MATCH_NOT_OVER)


@operation(
    "GET",
    "/v1/matches/{match_id}/receipt",
    answer=Receipt,
    errors=(Code.MATCH_NOT_FOUND, Code.VERSION_AHEAD),
)
async def get_receipt(call: Call[ReceiptQuery, None]) -> Reply:
    """Get the server's signature on an entry.

    Whoever keeps it can later prove that a history which contradicts it was rewritten.
    """
    services = call.services
    history = await services.histories.current(call.match_id)
    version = call.query.version or history.version
    history.require_version(version, "version")
    match, now = history.at(version).match, instant(services.clock())
    return json_reply(
        services.signer.receipt(match.id, version, match.hash, match.settings.commitment, now)
    )


@operation("GET", "/v1/matches/{match_id}/export", answer=Export, errors=_ONCE_OVER)
async def get_export(call: Call[None, None]) -> Reply:
    """Download a match that is over, with its seed and every secret.

    `tapete verify` checks this one file on any computer, without trusting the server.
    """
    return Reply(await _export(call))


@operation("GET", "/v1/matches/{match_id}/audit", answer=Verdict, errors=_ONCE_OVER)
async def get_audit(call: Call[None, None]) -> Reply:
    """Have the server check a match that is over.

    It is the verdict of `tapete verify` on the export, but only the server's word for it.
    """
    return json_reply(await auditing.audit_export(await _export(call), call.services.shelf))


@operation("GET", "/v1/keys", answer=KeyList)
async def list_keys(call: Call[None, None]) -> Reply:
    """List the keys that this server signs, or has signed, receipts with.

    The receipts of a retired key stay valid.
    """
    return json_reply(KeyList(await signing.list_keys(call.services.database)))


async def _export(call: Call[Any, Any]) -> bytes:
    services = call.services
    if not await services.histories.has_ended(call.match_id):
        raise Refusal(Code.MATCH_NOT_OVER, "The seed stays secret until the match is over.")
    now = instant(services.clock())
    return await exporting.export_match(services.database, services.signer, call.match_id, now)
