"""The job that sends one subscription its pushes, in order: RFC 8030, encrypted by RFC 8291."""

from collections.abc import Sequence
from datetime import timedelta
from http import HTTPStatus

import http_ece
import msgspec
from cryptography.hazmat.primitives.asymmetric import ec
from sqlalchemy import bindparam, select

from app.database.engine import Database
from app.database.paging import AnyRow
from app.features.matches.summaries import summaries_of
from app.features.players.tables import IN_GOOD_STANDING, players
from app.features.push.key import PushKey
from app.features.push.notices import Notice, notice, still_holds
from app.features.push.origins import allowed_origin
from app.features.push.subscriptions import SIGNED_OUT
from app.features.push.tables import pushes, subscriptions
from app.jobs import Again, Failed, Kind, Run
from app.jobs.delivery import delivering
from app.runtime.clock import Clock
from app.runtime.logs import log
from domain.registry import GameRegistry

# By a subscription's id.
DELIVER = Kind[None]("deliver_push", patient=True)
# For this long we try, and the service keeps it for a device that is off.
_LIFE = timedelta(days=1)
# One that has had to wait longer is sent only if it is still true.
_FRESH = timedelta(seconds=30)
_ENDED = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
_PASSING = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)

_OLDEST = (
    select(subscriptions, *pushes.c["position", "at", "type", "match_id"])
    .add_columns((IN_GOOD_STANDING & ~SIGNED_OUT).label("wanted"))
    .join_from(pushes, subscriptions)
    .join(players)
    .where(pushes.c.subscription_id == bindparam("id"))
    .order_by(pushes.c.position)
    .limit(2)
)


class Courier:
    def __init__(
        self,
        database: Database,
        registry: GameRegistry,
        clock: Clock,
        key: PushKey,
        origins: Sequence[str],
    ) -> None:
        self._database = database
        self._game_names = {game.id: game.name for game in registry}
        self._clock = clock
        self._key = key
        self._origins = origins
        self.job = delivering(DELIVER, self._deliver_oldest)

    async def _deliver_oldest(self, run: Run[None]) -> Again[None] | None:
        if not (found := await self._database.rows(_OLDEST, {"id": run.key})):
            return None
        push = found[0]
        # The operator may have struck the service off since it was subscribed to.
        service = allowed_origin(push.endpoint, self._origins)
        told = await self._notice(push) if service and push.wanted else None
        if service and told and await self._send(push, service, told) in _ENDED:
            await self._database.rows(subscriptions.delete().filter_by(subscription_id=run.key))
            return None
        spent = pushes.delete().filter_by(subscription_id=run.key, position=push.position)
        await self._database.rows(spent)
        return Again() if found[1:] else None

    async def _notice(self, push: AnyRow) -> Notice | None:
        age = self._clock() - push.at
        match = (await summaries_of(self._database, [push.match_id])).get(push.match_id)
        if not match or age >= _LIFE:
            return None
        if age > _FRESH and not still_holds(push.type, match, push.player_id):
            return None
        game_name = self._game_names.get(match.game, match.game)
        return notice(push.type, match, game_name, push.player_id, push.language)

    async def _send(self, push: AnyRow, service: str, told: Notice) -> int | None:
        """Gives the status of a refusal that another try would not change."""
        from app.jobs import sending

        now = self._clock()
        body = http_ece.encrypt(
            msgspec.json.encode(told),
            private_key=ec.generate_private_key(ec.SECP256R1()),
            dh=push.p256dh,
            auth_secret=push.auth,
        )
        headers = self._key.authorization(service, push.site) | {
            "Content-Type": "application/octet-stream",
            "Content-Encoding": "aes128gcm",
            "TTL": str(max(int((push.at + _LIFE - now).total_seconds()), 0)),
            # A phone that is asleep is otherwise told only when it wakes.
            "Urgency": "high",
        }
        async with sending.new_client() as client:
            if not (failure := await sending.send(client, push.endpoint, headers, body, now)):
                return None
        if not failure.status or failure.status >= 500 or failure.status in _PASSING:
            raise Failed(failure.error, failure.retry_after)
        if failure.status not in _ENDED:
            log.warning("push_refused", service=service, status=failure.status)
        return failure.status
