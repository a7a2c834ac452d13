"""The players, as the operator makes, finds and changes them."""

import re
import secrets
import unicodedata
from typing import Any

from sqlalchemy import ColumnElement, Row, Text, cast, func, literal_column
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from app.database.engine import Database
from app.database.paging import AnyRow, Found, Pager
from app.features.players import store
from app.features.players.codes import Codes, Link
from app.features.players.credentials import SALT_BYTES, RegisteredPlayer, give_token
from app.features.players.operator_actions import record
from app.features.players.removing import Removing, begin_erasure, set_banned
from app.features.players.sessions import Operator
from app.features.players.tables import players
from app.runtime.ids import ids_starting_with, is_id, new_id
from domain.instants import Instant, instant
from domain.refusals import Code, Refusal
from domain.values import Value

_ACCENTS = "[\u0300-\u036f]"
_NEWEST = Pager(*players.c["created_at", "player_id"])


class Account(Value, frozen=True):
    """A player, as the operator sees it."""

    id: str
    name: str
    external_id: str | None
    banned: bool
    created_at: Instant


class Roster:
    def __init__(self, database: Database, codes: Codes, removing: Removing) -> None:
        self._database = database
        self._codes = codes
        self._removing = removing

    async def admit(
        self, operator: Operator, name: str, external_id: str | None
    ) -> tuple[RegisteredPlayer, bool]:
        """A token for the player with this external id, and whether the player is new."""
        player_id, salt = new_id(), secrets.token_bytes(SALT_BYTES)
        row = {"player_id": player_id, "name": name, "salt": salt, "external_id": external_id}
        # The update changes nothing, but locks and returns a player who is known already.
        adding = (
            insert(players)
            .values(created_at=func.now(), **row)
            .on_conflict_do_update(index_elements=["external_id"], set_={"name": players.c.name})
        )
        async with self._database.transaction() as connection:
            player = (await connection.execute(adding.returning(players))).one()
            is_new = player.player_id == player_id
            action = "create_player" if is_new else "create_token"
            await record(connection, operator.key_id, action, player.player_id)
            return await give_token(connection, player, by_operator=True), is_new

    async def find(self, words: str, cursor: str | None, limit: int) -> Found[Account]:
        fitting = _NEWEST.select(players).where(~players.c.erased, _fits(words))
        rows, following = await _NEWEST.page(self._database, fitting, cursor, limit)
        return Found([*map(_account, rows)], following)

    async def change(
        self, operator: Operator, player_id: str, name: str | None, banned: bool | None
    ) -> Account:
        async with self._database.transaction() as connection:
            player = await _locked(connection, player_id)
            if name not in (None, player.name):
                await store.change_player(connection, player_id, name=name)
                await record(connection, operator.key_id, "rename_player", player_id)
            if banned is not None and banned != player.banned:
                await set_banned(connection, player_id, banned)
                action = "ban_player" if banned else "unban_player"
                await record(connection, operator.key_id, action, player_id)
            changed = await _locked(connection, player_id)
        await self._removing.wait_for(player_id)
        return _account(changed)

    async def erase(self, operator: Operator, player_id: str) -> None:
        async with self._database.transaction() as connection:
            await _locked(connection, player_id)
            await begin_erasure(connection, player_id, by_operator=True)
            await record(connection, operator.key_id, "erase_player", player_id)
        await self._removing.wait_for(player_id)

    async def link(self, operator: Operator, player_id: str) -> Link:
        async with self._database.transaction() as connection:
            await _locked(connection, player_id)
            await record(connection, operator.key_id, "create_link", player_id)
            return await self._codes.add_link(connection, player_id, None)


async def _locked(connection: AsyncConnection, player_id: str) -> Row[Any]:
    if is_id(player_id) and (player := await store.lock_player(connection, player_id)):
        return player
    raise Refusal(Code.PLAYER_NOT_FOUND, "There is no such player.")


def _fits(words: str) -> ColumnElement[bool]:
    # The database's own `lower` knows only ASCII under the C locale, so it is told the letters.
    letters = unicodedata.normalize("NFKD", words)
    pairs = {(it.upper(), it.lower()) for it in letters if len(it.upper() + it.lower()) == 2}
    upper, lower = "".join(pair[0] for pair in pairs), "".join(pair[1] for pair in pairs)
    name, wanted = (func.translate(_unaccented(it), upper, lower) for it in (players.c.name, words))
    fits = (func.strpos(name, wanted) > 0) | (players.c.external_id == words)
    if re.fullmatch("[0-9a-f]{64}", words.lower()):
        # After a restore, the hash in a `player_erased` item is all that names whom to erase again.
        hashed = func.sha256(func.convert_to(cast(players.c.player_id, Text), "UTF8"))
        return fits | (hashed == bytes.fromhex(words))
    ids = ids_starting_with(words)
    return fits | players.c.player_id.between(*ids) if ids else fits


def _unaccented(text: ColumnElement[str] | str) -> ColumnElement[str]:
    return func.regexp_replace(func.normalize(text, literal_column("NFKD")), _ACCENTS, "", "g")


def _account(row: AnyRow) -> Account:
    return Account(row.player_id, row.name, row.external_id, row.banned, instant(row.created_at))
