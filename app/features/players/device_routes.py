"""Being one player on several devices."""

from typing import Annotated

from litestar import Controller
from litestar.di import NamedDependency
from litestar.params import JSONBody, PathParameter
from msgspec import Meta

from app.features.players.codes import Codes, Link, RecoveryCode
from app.features.players.credentials import RegisteredPlayer
from app.features.players.devices import Device, Devices
from app.features.players.guards import PlayerRequest, fresh_token_required, token_required
from app.http.edge import PRIVATE
from app.http.parameters import IdempotencyKey, key_in
from app.http.request import ApiRequest
from app.http.routing import Input, delete, get, post
from domain.refusals import Code
from domain.values import Value

DeviceId = Annotated[str, PathParameter(description="The `id` of one of your devices.")]


class TokenRequest(Input, frozen=True):
    """A link code or a recovery code. Case, spaces and dashes do not matter."""

    code: Annotated[str, Meta(max_length=200)]


class DeviceList(Value, frozen=True):
    """Your devices, the oldest first."""

    items: list[Device]


class DeviceRoutes(Controller):
    path = "/v1"
    tags = ("players",)

    @post("/players/me/links", guards=[token_required], errors=[Code.RATE_LIMITED])
    async def create_link(self, request: PlayerRequest, codes: NamedDependency[Codes]) -> Link:
        """Get a code for another device.

        It works once, within 10 minutes. Whoever has it can become you, so show it to nobody.
        """
        request.limits.players.spend(request.auth.player.id)
        return await codes.link(request.auth)

    @post("/players/me/recovery-code", guards=[token_required], errors=[Code.RATE_LIMITED])
    async def create_recovery_code(
        self, request: PlayerRequest, codes: NamedDependency[Codes]
    ) -> RecoveryCode:
        """Get a code to keep, in case you lose every device.

        It works once, does not expire, and replaces the last. It outlives this device's own
        sign-out, and ends if another device ends this one, which may have been stolen.
        """
        request.limits.players.spend(request.auth.player.id)
        return await codes.recovery_code(request.auth)

    @post(
        "/tokens",
        response_headers=PRIVATE,
        errors=[Code.BANNED, Code.CODE_NOT_FOUND, Code.RATE_LIMITED],
        bodies={"A link code": {"code": "7K3M-Q9TD-X2BF"}},
    )
    async def redeem_code(
        self,
        request: ApiRequest[None],
        data: JSONBody[TokenRequest],
        codes: NamedDependency[Codes],
        idempotency_key: IdempotencyKey = None,
    ) -> RegisteredPlayer:
        """Turn a link code or a recovery code into a token.

        The player's other tokens go on working. Wrong codes are rate limited. With an
        `Idempotency-Key`, the same code and key give the same token again for 10 minutes, so a lost
        answer loses nothing.
        """
        return await codes.redeem(data.code, key_in(idempotency_key), request.address)

    @get("/players/me/devices", guards=[fresh_token_required])
    async def list_devices(
        self, request: PlayerRequest, devices: NamedDependency[Devices]
    ) -> DeviceList:
        """List your devices.

        There is one for each token that works.
        """
        return DeviceList(await devices.of(request.auth))

    @delete("/players/me/devices/{id:str}", guards=[token_required])
    async def end_device(
        self, request: PlayerRequest, id: DeviceId, devices: NamedDependency[Devices]
    ) -> None:
        """End a device, which may be this one.

        Its token, with its tickets, its streams and the codes that it made, stops within 5 seconds.
        A device that ends itself leaves its recovery code.
        """
        await devices.end(request.auth, id.lower())
