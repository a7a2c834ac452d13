"""A bot's run: become a player, enter a tournament if asked, and play until it is stopped."""

import asyncio
import signal
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from app.bot import token_file
from app.bot.client import Client, Refused, Report
from app.bot.player import Choose, Player


class Plan(NamedTuple):
    server: str
    name: str
    token_file: Path
    # The body of its seeks.
    seek: dict[str, Any] | None
    tournament_id: str | None


async def run(plan: Plan, choose: Choose, tell: Report, warn: Report) -> None:
    _cancel_on_sigterm()
    client = Client(plan.server, warn)
    async with client.http:
        if not (token := token_file.read(plan.token_file)):
            token = (await client.post("players", {"name": plan.name}))["token"]
            token_file.save(plan.token_file, token)
        client.sign_in(token)
        me = await client.get("players/me")
        tell(f"Playing as {me['name']}, whose id is {me['id']}. The token is in {plan.token_file}")
        if plan.tournament_id:
            await _enter(client, plan.tournament_id, me["id"])
            tell(f"Entered in tournament {plan.tournament_id}")
        await Player(client, choose, tell, warn).play(plan.seek)


async def _enter(client: Client, tournament_id: str, player_id: str) -> None:
    path = f"tournaments/{quote(tournament_id, safe='')}"
    try:
        await client.post(f"{path}/entries")
    except Refused as refusal:
        # A bot that is started again goes on with the tournament that it had entered.
        standings = (await client.get(path))["standings"] if refusal.status == 409 else []
        if all(standing["player_id"] != player_id for standing in standings):
            raise


def _cancel_on_sigterm() -> None:
    """As Ctrl-C does, so that the bot takes its seek away with it."""
    task, loop = asyncio.current_task(), asyncio.get_running_loop()
    assert task
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))
