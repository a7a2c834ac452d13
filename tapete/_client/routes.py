# `make openapi` writes this file from the OpenAPI document.
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator
from typing import Any, Literal, overload

from tapete import shapes


class Routes(ABC):
    @abstractmethod
    async def _request(self, method: str, route: str, **parameters: Any) -> Any: ...

    @abstractmethod
    def _list(self, route: str, **parameters: Any) -> AsyncGenerator[Any, None]: ...

    @overload
    async def request(
        self,
        method: Literal["POST"],
        route: Literal["/v1/players"],
        *,
        lang: str | None = None,
        body: shapes.NewPlayer,
    ) -> shapes.RegisteredPlayer: ...
    @overload
    async def request(
        self,
        method: Literal["DELETE"],
        route: Literal["/v1/players/me"],
        *,
        lang: str | None = None,
    ) -> None: ...
    @overload
    async def request(
        self, method: Literal["GET"], route: Literal["/v1/players/me"], *, lang: str | None = None
    ) -> shapes.Me: ...
    @overload
    async def request(
        self,
        method: Literal["PATCH"],
        route: Literal["/v1/players/me"],
        *,
        lang: str | None = None,
        body: shapes.NameChange,
    ) -> shapes.Player: ...
    @overload
    async def request(
        self,
        method: Literal["POST"],
        route: Literal["/v1/players/me/token"],
        *,
        lang: str | None = None,
    ) -> shapes.NewToken: ...
    @overload
    async def request(
        self,
        method: Literal["POST"],
        route: Literal["/v1/players/me/links"],
        *,
        lang: str | None = None,
    ) -> shapes.Link: ...
    @overload
    async def request(
        self,
        method: Literal["POST"],
        route: Literal["/v1/players/me/recovery-code"],
        *,
        lang: str | None = None,
    ) -> shapes.RecoveryCode: ...
    @overload
    async def request(
        self,
        method: Literal["DELETE"],
        route: Literal["/v1/players/me/devices/{id}"],
        *,
        id: str,
        lang: str | None = None,
    ) -> None: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/players/me/devices"],
        *,
        lang: str | None = None,
    ) -> shapes.DeviceList: ...
    @overload
    async def request(
        self,
        method: Literal["POST"],
        route: Literal["/v1/tokens"],
        *,
        lang: str | None = None,
        body: shapes.TokenRequest,
    ) -> shapes.RegisteredPlayer: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/games/{game}"],
        *,
        game: str,
        lang: str | None = None,
    ) -> shapes.GameInfo: ...
    @overload
    async def request(
        self, method: Literal["GET"], route: Literal["/v1/games"], *, lang: str | None = None
    ) -> shapes.GameList: ...
    @overload
    async def request(
        self, method: Literal["GET"], route: Literal["/healthz"]
    ) -> shapes.Health: ...
    @overload
    async def request(self, method: Literal["GET"], route: Literal["/metrics"]) -> str: ...
    @overload
    async def request(self, method: Literal["GET"], route: Literal["/readyz"]) -> shapes.Health: ...
    @overload
    async def request(
        self,
        method: Literal["POST"],
        route: Literal["/v1/matches/{id}/commands"],
        *,
        id: str,
        lang: shapes.Language | None = None,
        body: shapes.CommandRequest,
    ) -> shapes.Update: ...
    @overload
    async def request(
        self,
        method: Literal["POST"],
        route: Literal["/v1/matches/{id}/tickets"],
        *,
        id: str,
        lang: str | None = None,
        body: shapes.TicketRequest | None = None,
    ) -> shapes.NewTicket: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/matches/{id}/log"],
        *,
        id: str,
        seat: int | None = None,
        after: int | None = None,
        limit: int | None = None,
        wait: float | None = None,
        after_hash: str | None = None,
        lang: str | None = None,
    ) -> shapes.Log: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/matches/{id}"],
        *,
        id: str,
        seat: int | None = None,
        version: int | None = None,
        after: int | None = None,
        wait: float | None = None,
        after_hash: str | None = None,
        lang: shapes.Language | None = None,
    ) -> shapes.View: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/matches/{id}/transcript"],
        *,
        id: str,
        seat: int | None = None,
        lang: shapes.Language | None = None,
        after: int | None = None,
        after_hash: str | None = None,
    ) -> str: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/matches"],
        *,
        status: shapes.Status | None = None,
        game: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
        lang: str | None = None,
    ) -> shapes.MatchPage: ...
    @overload
    async def request(
        self,
        method: Literal["POST"],
        route: Literal["/v1/matches"],
        *,
        lang: str | None = None,
        body: shapes.NewMatch,
    ) -> shapes.View: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/matches/{id}/rematch"],
        *,
        id: str,
        lang: str | None = None,
    ) -> shapes.Summary: ...
    @overload
    async def request(
        self,
        method: Literal["POST"],
        route: Literal["/v1/matches/{id}/rematch"],
        *,
        id: str,
        lang: str | None = None,
        body: shapes.JoinRequest | None = None,
    ) -> shapes.View: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/rooms/{code}"],
        *,
        code: str,
        lang: str | None = None,
    ) -> shapes.Room: ...
    @overload
    async def request(
        self,
        method: Literal["POST"],
        route: Literal["/v1/rooms/{code}/join"],
        *,
        code: str,
        lang: str | None = None,
        body: shapes.JoinRequest | None = None,
    ) -> shapes.View: ...
    @overload
    async def request(
        self,
        method: Literal["POST"],
        route: Literal["/v1/matches/{id}/join"],
        *,
        id: str,
        lang: str | None = None,
        body: shapes.JoinRequest | None = None,
    ) -> shapes.View: ...
    @overload
    async def request(
        self,
        method: Literal["POST"],
        route: Literal["/v1/matches/{id}/decline"],
        *,
        id: str,
        lang: str | None = None,
    ) -> shapes.View: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/feed"],
        *,
        after: int | None = None,
        limit: int | None = None,
        wait: float | None = None,
        type: shapes.ItemType | None = None,
        lang: str | None = None,
    ) -> shapes.FeedPage: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/matches/{id}/audit"],
        *,
        id: str,
        lang: str | None = None,
    ) -> shapes.Verdict: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/matches/{id}/export"],
        *,
        id: str,
        lang: str | None = None,
    ) -> shapes.Export: ...
    @overload
    async def request(
        self, method: Literal["GET"], route: Literal["/v1/feed/receipt"], *, lang: str | None = None
    ) -> shapes.FeedReceipt: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/matches/{id}/receipt"],
        *,
        id: str,
        version: int | None = None,
        lang: str | None = None,
    ) -> shapes.Receipt: ...
    @overload
    async def request(
        self, method: Literal["GET"], route: Literal["/v1/keys"], *, lang: str | None = None
    ) -> shapes.KeyList: ...
    @overload
    async def request(
        self,
        method: Literal["DELETE"],
        route: Literal["/v1/players/me/blocks/{id}"],
        *,
        id: str,
        lang: str | None = None,
    ) -> None: ...
    @overload
    async def request(
        self,
        method: Literal["PUT"],
        route: Literal["/v1/players/me/blocks/{id}"],
        *,
        id: str,
        lang: str | None = None,
    ) -> None: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/players/me/blocks"],
        *,
        lang: str | None = None,
    ) -> shapes.BlockPage: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/matches/{id}/messages"],
        *,
        id: str,
        after: int | None = None,
        limit: int | None = None,
        wait: float | None = None,
        lang: str | None = None,
    ) -> shapes.MessagePage: ...
    @overload
    async def request(
        self,
        method: Literal["POST"],
        route: Literal["/v1/matches/{id}/messages"],
        *,
        id: str,
        lang: str | None = None,
        body: shapes.NewMessage,
    ) -> shapes.Message: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/admin/reports"],
        *,
        limit: int | None = None,
        cursor: str | None = None,
        lang: str | None = None,
    ) -> shapes.ReportPage: ...
    @overload
    async def request(
        self,
        method: Literal["POST"],
        route: Literal["/v1/matches/{id}/reports"],
        *,
        id: str,
        lang: str | None = None,
        body: shapes.NewReport,
    ) -> shapes.Report: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/players/me/invitations"],
        *,
        limit: int | None = None,
        cursor: str | None = None,
        wait: float | None = None,
        lang: str | None = None,
    ) -> shapes.InvitationPage: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/players/me/matches"],
        *,
        status: shapes.Status | None = None,
        game: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
        my_turn: bool | None = None,
        wait: float | None = None,
        lang: str | None = None,
    ) -> shapes.MyMatchPage: ...
    @overload
    async def request(
        self,
        method: Literal["POST"],
        route: Literal["/v1/players/me/tickets"],
        *,
        lang: str | None = None,
    ) -> shapes.PlayerTicket: ...
    @overload
    async def request(
        self,
        method: Literal["DELETE"],
        route: Literal["/v1/admin/webhooks/{id}"],
        *,
        id: str,
        lang: str | None = None,
    ) -> None: ...
    @overload
    async def request(
        self,
        method: Literal["PATCH"],
        route: Literal["/v1/admin/webhooks/{id}"],
        *,
        id: str,
        lang: str | None = None,
        body: shapes.WebhookChange,
    ) -> shapes.Webhook: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/admin/webhooks"],
        *,
        lang: str | None = None,
    ) -> shapes.WebhookPage: ...
    @overload
    async def request(
        self,
        method: Literal["POST"],
        route: Literal["/v1/admin/webhooks"],
        *,
        lang: str | None = None,
        body: shapes.NewWebhook,
    ) -> shapes.CreatedWebhook: ...
    @overload
    async def request(
        self, method: Literal["GET"], route: Literal["/v1/push-key"], *, lang: str | None = None
    ) -> shapes.PublicPushKey: ...
    @overload
    async def request(
        self,
        method: Literal["DELETE"],
        route: Literal["/v1/players/me/push"],
        *,
        lang: str | None = None,
    ) -> None: ...
    @overload
    async def request(
        self,
        method: Literal["PUT"],
        route: Literal["/v1/players/me/push"],
        *,
        lang: shapes.Language | None = None,
        body: shapes.PushSubscription,
    ) -> None: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/matches/{id}/presence"],
        *,
        id: str,
        lang: str | None = None,
    ) -> shapes.MatchPresence: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/games/{game}/leaderboard"],
        *,
        game: str,
        limit: int | None = None,
        cursor: str | None = None,
        lang: str | None = None,
    ) -> shapes.LeaderboardPage: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/players/{id}"],
        *,
        id: str,
        lang: str | None = None,
    ) -> shapes.PlayerProfile: ...
    @overload
    async def request(
        self,
        method: Literal["DELETE"],
        route: Literal["/v1/seeks/{id}"],
        *,
        id: str,
        lang: str | None = None,
    ) -> None: ...
    @overload
    async def request(
        self, method: Literal["GET"], route: Literal["/v1/seeks"], *, lang: str | None = None
    ) -> shapes.SeekPage: ...
    @overload
    async def request(
        self,
        method: Literal["POST"],
        route: Literal["/v1/seeks"],
        *,
        lang: str | None = None,
        body: shapes.NewSeek,
    ) -> shapes.Seek: ...
    @overload
    async def request(
        self,
        method: Literal["POST"],
        route: Literal["/v1/tournaments/{id}/cancel"],
        *,
        id: str,
        lang: str | None = None,
    ) -> shapes.Tournament: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/tournaments"],
        *,
        limit: int | None = None,
        cursor: str | None = None,
        lang: str | None = None,
    ) -> shapes.TournamentPage: ...
    @overload
    async def request(
        self,
        method: Literal["POST"],
        route: Literal["/v1/tournaments"],
        *,
        lang: str | None = None,
        body: shapes.NewTournament,
    ) -> shapes.Tournament: ...
    @overload
    async def request(
        self,
        method: Literal["POST"],
        route: Literal["/v1/tournaments/{id}/entries"],
        *,
        id: str,
        lang: str | None = None,
    ) -> shapes.Tournament: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/tournaments/{id}"],
        *,
        id: str,
        lang: str | None = None,
    ) -> shapes.Tournament: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/tournaments/{id}/log"],
        *,
        id: str,
        limit: int | None = None,
        cursor: str | None = None,
        lang: str | None = None,
    ) -> shapes.TournamentLogPage: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/tournaments/{id}/matches"],
        *,
        id: str,
        limit: int | None = None,
        cursor: str | None = None,
        lang: str | None = None,
    ) -> shapes.RoundSummaryPage: ...
    @overload
    async def request(
        self,
        method: Literal["DELETE"],
        route: Literal["/v1/tournaments/{id}/entries/{player_id}"],
        *,
        id: str,
        player_id: str,
        lang: str | None = None,
    ) -> None: ...
    @overload
    async def request(
        self,
        method: Literal["POST"],
        route: Literal["/v1/tournaments/{id}/start"],
        *,
        id: str,
        lang: str | None = None,
    ) -> shapes.Tournament: ...
    @overload
    async def request(
        self,
        method: Literal["DELETE"],
        route: Literal["/v1/tournaments/{id}/entries/me"],
        *,
        id: str,
        lang: str | None = None,
    ) -> None: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/admin/tournaments"],
        *,
        limit: int | None = None,
        cursor: str | None = None,
        lang: str | None = None,
    ) -> shapes.TournamentPage: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/players/me/tournaments"],
        *,
        limit: int | None = None,
        cursor: str | None = None,
        lang: str | None = None,
    ) -> shapes.TournamentPage: ...
    @overload
    async def request(
        self, method: Literal["GET"], route: Literal["/v1/admin/status"], *, lang: str | None = None
    ) -> shapes.ServerStatus: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/admin/actions"],
        *,
        limit: int | None = None,
        cursor: str | None = None,
        lang: str | None = None,
    ) -> shapes.ActionPage: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/admin/matches"],
        *,
        status: shapes.Status | None = None,
        game: str | None = None,
        player_id: str | None = None,
        q: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
        lang: str | None = None,
    ) -> shapes.AllMatchPage: ...
    @overload
    async def request(
        self,
        method: Literal["POST"],
        route: Literal["/v1/admin/matches/{id}/void"],
        *,
        id: str,
        lang: str | None = None,
        body: shapes.VoidRequest,
    ) -> shapes.Summary: ...
    @overload
    async def request(
        self,
        method: Literal["GET"],
        route: Literal["/v1/admin/players"],
        *,
        q: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
        lang: str | None = None,
    ) -> shapes.AccountPage: ...
    @overload
    async def request(
        self,
        method: Literal["POST"],
        route: Literal["/v1/admin/players"],
        *,
        lang: str | None = None,
        body: shapes.NewAccount,
    ) -> shapes.RegisteredPlayer: ...
    @overload
    async def request(
        self,
        method: Literal["DELETE"],
        route: Literal["/v1/admin/players/{id}"],
        *,
        id: str,
        lang: str | None = None,
    ) -> None: ...
    @overload
    async def request(
        self,
        method: Literal["PATCH"],
        route: Literal["/v1/admin/players/{id}"],
        *,
        id: str,
        lang: str | None = None,
        body: shapes.AccountChange,
    ) -> shapes.Account: ...
    @overload
    async def request(
        self,
        method: Literal["POST"],
        route: Literal["/v1/admin/players/{id}/links"],
        *,
        id: str,
        lang: str | None = None,
    ) -> shapes.Link: ...
    async def request(self, method: str, route: str, **parameters: Any) -> Any:
        """Any route, as the OpenAPI document spells it, with its parameters and its `body`."""
        return await self._request(method, route, **parameters)

    @overload
    def list(
        self,
        route: Literal["/v1/matches"],
        *,
        status: shapes.Status | None = None,
        game: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
        lang: str | None = None,
    ) -> AsyncGenerator[shapes.Summary, None]: ...
    @overload
    def list(
        self,
        route: Literal["/v1/feed"],
        *,
        after: int | None = None,
        limit: int | None = None,
        wait: float | None = None,
        type: shapes.ItemType | None = None,
        lang: str | None = None,
    ) -> AsyncGenerator[shapes.FeedItem, None]: ...
    @overload
    def list(
        self,
        route: Literal["/v1/matches/{id}/messages"],
        *,
        id: str,
        after: int | None = None,
        limit: int | None = None,
        wait: float | None = None,
        lang: str | None = None,
    ) -> AsyncGenerator[shapes.Message, None]: ...
    @overload
    def list(
        self,
        route: Literal["/v1/admin/reports"],
        *,
        limit: int | None = None,
        cursor: str | None = None,
        lang: str | None = None,
    ) -> AsyncGenerator[shapes.ReportInFull, None]: ...
    @overload
    def list(
        self,
        route: Literal["/v1/players/me/invitations"],
        *,
        limit: int | None = None,
        cursor: str | None = None,
        wait: float | None = None,
        lang: str | None = None,
    ) -> AsyncGenerator[shapes.Summary, None]: ...
    @overload
    def list(
        self,
        route: Literal["/v1/players/me/matches"],
        *,
        status: shapes.Status | None = None,
        game: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
        my_turn: bool | None = None,
        wait: float | None = None,
        lang: str | None = None,
    ) -> AsyncGenerator[shapes.MySummary, None]: ...
    @overload
    def list(
        self,
        route: Literal["/v1/games/{game}/leaderboard"],
        *,
        game: str,
        limit: int | None = None,
        cursor: str | None = None,
        lang: str | None = None,
    ) -> AsyncGenerator[shapes.RatedPlayer, None]: ...
    @overload
    def list(
        self,
        route: Literal["/v1/tournaments"],
        *,
        limit: int | None = None,
        cursor: str | None = None,
        lang: str | None = None,
    ) -> AsyncGenerator[shapes.Tournament, None]: ...
    @overload
    def list(
        self,
        route: Literal["/v1/tournaments/{id}/log"],
        *,
        id: str,
        limit: int | None = None,
        cursor: str | None = None,
        lang: str | None = None,
    ) -> AsyncGenerator[shapes.TournamentEntry, None]: ...
    @overload
    def list(
        self,
        route: Literal["/v1/tournaments/{id}/matches"],
        *,
        id: str,
        limit: int | None = None,
        cursor: str | None = None,
        lang: str | None = None,
    ) -> AsyncGenerator[shapes.RoundSummary, None]: ...
    @overload
    def list(
        self,
        route: Literal["/v1/admin/tournaments"],
        *,
        limit: int | None = None,
        cursor: str | None = None,
        lang: str | None = None,
    ) -> AsyncGenerator[shapes.Tournament, None]: ...
    @overload
    def list(
        self,
        route: Literal["/v1/players/me/tournaments"],
        *,
        limit: int | None = None,
        cursor: str | None = None,
        lang: str | None = None,
    ) -> AsyncGenerator[shapes.Tournament, None]: ...
    @overload
    def list(
        self,
        route: Literal["/v1/admin/actions"],
        *,
        limit: int | None = None,
        cursor: str | None = None,
        lang: str | None = None,
    ) -> AsyncGenerator[shapes.OperatorAction, None]: ...
    @overload
    def list(
        self,
        route: Literal["/v1/admin/matches"],
        *,
        status: shapes.Status | None = None,
        game: str | None = None,
        player_id: str | None = None,
        q: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
        lang: str | None = None,
    ) -> AsyncGenerator[shapes.Summary, None]: ...
    @overload
    def list(
        self,
        route: Literal["/v1/admin/players"],
        *,
        q: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
        lang: str | None = None,
    ) -> AsyncGenerator[shapes.Account, None]: ...
    def list(self, route: str, **parameters: Any) -> AsyncGenerator[Any, None]:
        """The items of every page of a list."""
        return self._list(route, **parameters)
