"""Holding a request until a match moves."""

from app.database.engine import Unavailable
from app.features.matches.live.live_match import LiveMatch
from app.features.matches.live.match_cache import MatchCache
from app.features.matches.live.watch import MatchWatch
from app.features.players.guards import AnyoneRequest
from app.runtime import metrics


async def hold(
    request: AnyoneRequest, cache: MatchCache, live: LiveMatch, after: int, seconds: float
) -> None:
    """Returns once the version has passed `after`, the match is over or the time is up."""
    live.require_version(after, "after")
    if not seconds or live.version > after or live.latest.over:
        return
    with MatchWatch(request, metrics.HELD_REQUESTS, cache, live) as watch:
        watch.set_alarm(seconds)
        while live.version == after and not (watch.rang or watch.ended):
            await watch.sleep()
        if watch.lost_track:
            raise Unavailable
        if watch.rang and live.version == after:
            # Silence is no proof that nothing happened: the news may have been lost.
            await cache.current(live.header.match_id)
        await watch.confirm_token()
