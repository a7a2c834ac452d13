"""A match's follow-up. Its id was drawn with the match, so all who ask come to the same one."""

from typing import cast

from msgspec.structs import replace

from app.database.engine import Database
from app.features.lobbies.invitation_limits import willing
from app.features.lobbies.lobbies import Lobbies, MatchTerms, Sitting
from app.features.lobbies.open_invitations import offered
from app.features.matches import seats
from app.features.matches.live.live_match import LiveMatch
from app.features.matches.topics import announce
from app.features.players.store import names_of
from app.runtime.hub import Hub
from domain.match import views
from domain.match.commands import Player
from domain.match.state import Match
from domain.refusals import Code, Refusal
from domain.rules import BotLevel

# Finding the latest reads them all.
MOST_ATTEMPTS = 50


class Rematches:
    def __init__(self, database: Database, lobbies: Lobbies, hub: Hub) -> None:
        self._database = database
        self._cache = lobbies.cache
        self._lobbies = lobbies
        self._hub = hub

    async def join(self, match_id: str, player: Player, sitting: Sitting) -> views.View:
        """Opens the rematch, unless somebody has."""
        ended = await self._cache.current(match_id)
        seats.seats_held(ended.latest, player.id)
        if not ended.latest.over:
            raise Refusal(Code.MATCH_NOT_OVER, "Ask for a rematch once the match is over.")
        attempts = await self._attempts(ended)
        rematch = attempts[-1] if attempts else ended
        if not attempts or _came_to_nothing(rematch):
            if len(attempts) == MOST_ATTEMPTS:
                detail = f"It has been asked for {MOST_ATTEMPTS} times. Create a new match."
                raise Refusal(Code.MATCH_OVER, detail)
            rematch = await self._open(rematch.header.rematch_id, ended.latest, player, sitting)
        if rematch.latest.over and not rematch.latest.seats_of(player.id):
            raise Refusal(Code.MATCH_OVER, "This match's one rematch is over. Create a new match.")
        return await self._lobbies.join(rematch, player, sitting)

    async def has_joined(self, match_id: str, player: Player) -> bool:
        live = await self._cache.find(match_id)
        attempts = await self._attempts(live) if live else []
        return any(
            not _came_to_nothing(each) and each.latest.seats_of(player.id) for each in attempts
        )

    async def summary(self, match_id: str, player: Player) -> views.Summary:
        live = await self._cache.current(match_id)
        seats.seats_held(live.latest, player.id)
        if not (attempts := await self._attempts(live)):
            raise Refusal(Code.MATCH_NOT_FOUND, "Nobody has asked for a rematch yet.")
        rematch = attempts[-1]
        shown = rematch.latest.settings.public or rematch.latest.seats_of(player.id)
        summary = views.summary(rematch.latest, rematch.open_code if shown else None)
        return replace(summary, invited=(await offered(self._database, [summary.id]))[summary.id])

    async def _attempts(self, ended: LiveMatch) -> list[LiveMatch]:
        """The rematches asked for. One that came to nothing gives way to its own follow-up."""
        attempts, last = list[LiveMatch](), ended
        while following := await self._cache.find(last.header.rematch_id):
            attempts.append(last := following)
            if not _came_to_nothing(last) or len(attempts) == MOST_ATTEMPTS:
                break
        return attempts

    async def _open(
        self, rematch_id: str, match: Match, asker: Player, sitting: Sitting
    ) -> LiveMatch:
        own_names = tuple(match.seats[seat].name for seat in match.seats_of(asker.id))
        terms = MatchTerms(
            options=match.settings.options,
            turn_seconds=match.settings.turn_seconds,
            public=match.settings.public,
            local_players=own_names if match.settings.local else None,
            bots=tuple(cast(BotLevel, seat.bot) for seat in match.seats if seat.bot),
            entropy=sitting.entropy,
            # An invitation's time to answer would be no measure for a room.
            lobby_seconds=None if match.invite else match.settings.lobby_seconds or None,
            key=sitting.key,
            signed=match.settings.signed,
        )
        others = {seat.player_id for seat in match.seats if seat.player_id} - {asker.id}
        rivals = await willing(self._database, asker.id, [*await names_of(self._database, others)])
        game = self._lobbies.registry.latest(match.game.id)
        rematch = await self._lobbies.open(rematch_id, asker, game, terms, rivals=rivals)
        announce(self._hub, rivals)
        return rematch


def _came_to_nothing(rematch: LiveMatch) -> bool:
    return rematch.latest.over and rematch.latest.started_at is None
