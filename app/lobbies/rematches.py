"""A match's one follow-up. Its id was drawn with the match, so all who ask come to the same one."""

from typing import cast

from app.lobbies.lobbies import Lobbies, Terms
from app.matches import seats
from app.realtime.match_cache import MatchCache
from domain.match import views
from domain.match.commands import Player
from domain.refusals import Code, Refusal
from domain.rules import BotLevel


class Rematches:
    def __init__(self, cache: MatchCache, lobbies: Lobbies) -> None:
        self._cache = cache
        self._lobbies = lobbies

    async def join(self, match_id: str, player: Player, entropy: str | None) -> views.View:
        """Opens the rematch, unless somebody has."""
        ended = await self._cache.current(match_id)
        match, rematch_id = ended.latest, ended.header.rematch_id
        own_names = tuple(match.seats[seat].name for seat in seats.seats_held(match, player.id))
        if not match.over:
            raise Refusal(Code.MATCH_NOT_OVER, "Ask for a rematch once the match is over.")
        terms = Terms(
            options=match.settings.options,
            turn_seconds=match.settings.turn_seconds,
            public=match.settings.public,
            local_players=own_names if match.settings.local else None,
            bots=tuple(cast(BotLevel, seat.bot) for seat in match.seats if seat.bot),
            entropy=entropy,
        )
        game = self._lobbies.shelf.latest(match.game.id)
        rematch = await self._cache.find(rematch_id) or await self._lobbies.open(
            rematch_id, player, game, terms
        )
        if rematch.latest.over and not rematch.latest.seats_of(player.id):
            raise Refusal(Code.MATCH_OVER, "This match's one rematch is over. Create a new match.")
        return await self._lobbies.join(rematch, player, entropy)

    async def has_joined(self, match_id: str, player: Player) -> bool:
        live = await self._cache.find(match_id)
        rematch = await self._cache.find(live.header.rematch_id) if live else None
        return bool(rematch and rematch.latest.seats_of(player.id))

    async def summary(self, match_id: str, player: Player) -> views.Summary:
        live = await self._cache.current(match_id)
        seats.seats_held(live.latest, player.id)
        rematch = await self._cache.find(live.header.rematch_id)
        if rematch is None:
            raise Refusal(Code.MATCH_NOT_FOUND, "Nobody has asked for a rematch yet.")
        shown = rematch.latest.settings.public or rematch.latest.seats_of(player.id)
        return views.summary(rematch.latest, rematch.open_code if shown else None)
