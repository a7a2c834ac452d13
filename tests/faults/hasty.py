"""`tapete`, broken on purpose: it trusts its memory, answers first, and commits a moment later."""

import asyncio
from collections import defaultdict

from app.cli import main
from app.eventstore.group_commit import GroupCommit
from app.features.matches.live.match_cache import MatchCache

_append, _catch_up = GroupCommit.append, MatchCache.catch_up
_commits, _turns = set(), defaultdict(asyncio.Lock)


async def _answer_first(self, append):
    if not append.before or append.before.status != "playing":
        return await _append(self, append)
    _commits.add(asyncio.create_task(_commit_later(self, append)))
    return True


async def _commit_later(self, append):
    async with _turns[append.before.id]:
        await asyncio.sleep(0.5)
        await _append(self, append)


async def _load_once(self, live):
    if not live.version:
        await _catch_up(self, live)


if __name__ == "__main__":
    GroupCommit.append, MatchCache.catch_up = _answer_first, _load_once
    main()
