"""A bot's run: become a player, enter a tournament if asked, and play until it is stopped."""

import asyncio
import math
import signal
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from app.bot import token_file
from app.bot.player import Choose, Player, Report
from tapete import FolderStore, Problem, connect
from tapete.shapes import NewSeek


class Plan(NamedTuple):
    server: str
    name: str
    token_file: Path
    seek: NewSeek | None
    tournament_id: str | None
    max_matches: float


async def run(plan: Plan, choose: Choose, tell: Report, warn: Report) -> None:
    _cancel_on_sigterm()
    reach = partial(connect, plan.server, longest_wait=math.inf, on_status=_once(plan.server, warn))
    while True:
        try:
            if not (token := token_file.read(plan.token_file)):
                async with reach(name=plan.name) as new:
                    token_file.save(plan.token_file, token := new.token)
            async with reach(token=token, store=_store_beside(plan.token_file, warn)) as me:
                kept = f"The token is in {plan.token_file}"
                tell(f"Playing as {me.name}, whose id is {me.id}. {kept}")
                tell(f"Its key is {await me.key()}")
                if plan.tournament_id:
                    await me.enter(plan.tournament_id)
                    tell(f"Entered in tournament {plan.tournament_id}")
                await Player(me, choose, plan.max_matches, tell, warn).play(plan.seek)
        except Problem as problem:
            # Unlike `connect`, a bot waits for a server that has yet to start.
            if problem.code != "unreachable":
                raise


def _store_beside(token: Path, warn: Report) -> FolderStore | dict[str, str]:
    try:
        return FolderStore(f"{token}.store")
    except OSError as error:
        # A token may come as a read-only secret.
        warn(f"{token}.store cannot be made ({error.strerror}), so the key lasts only this run.")
        return {}


def _once(server: str, warn: Report) -> Callable[[Problem | None], None]:
    was_away = False

    def note(trouble: Problem | None) -> None:
        nonlocal was_away
        if bool(trouble) != was_away:
            warn(f"Waiting for {server}. {trouble}" if trouble else "The server answers again.")
        was_away = bool(trouble)

    return note


def _cancel_on_sigterm() -> None:
    """As Ctrl-C does, so that the bot takes its seek away with it."""
    task, loop = asyncio.current_task(), asyncio.get_running_loop()
    assert task
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))
