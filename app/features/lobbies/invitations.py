"""Answering an invitation, whoever made it."""

from app.database.engine import Database
from app.features.lobbies import rematch_offers
from app.features.lobbies.lobbies import Lobbies, Sitting, view_for
from app.features.matches.topics import announce
from app.features.matches.writer import Writer
from app.runtime.hub import Hub
from domain.instants import Instant
from domain.match.clock import start_act
from domain.match.commands import Player
from domain.match.entries import Act
from domain.match.invitations import decline_act, place_of
from domain.match.state import Match
from domain.match.views import View


class Invitations:
    def __init__(self, database: Database, lobbies: Lobbies, writer: Writer, hub: Hub) -> None:
        self._database = database
        self._lobbies = lobbies
        self._writer = writer
        self._hub = hub

    async def join(self, match_id: str, player: Player, sitting: Sitting) -> View:
        live = await self._lobbies.cache.current(match_id)
        match = live.latest
        if not match.seats_of(player.id) and (
            match.invite or not await rematch_offers.stands(self._database, match_id, player.id)
        ):
            place_of(match, player.id)
        await self._lobbies.join(live, player, sitting)
        if start_act(live.latest, live.latest.at):
            # The timekeeper would start it too, but the last to join should be dealt in at once.
            await self._writer.write(live, start_act)
        return view_for(player, live, live.version)

    async def decline(self, match_id: str, player: Player) -> View:
        def intent(match: Match, at: Instant) -> Act | None:
            return None if match.declined_by == player.id else decline_act(match, player.id, at)

        live = await self._lobbies.cache.current(match_id)
        if live.latest.invite or not await rematch_offers.decline(
            self._database, match_id, player.id
        ):
            await self._writer.write(live, intent)
        else:
            announce(self._hub, [player.id])
        return view_for(player, live, live.version)
