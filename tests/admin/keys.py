"""An operator, for tests."""

from app.database.engine import Database
from app.features.players.operator_keys import make_key
from tests.support.api import Caller
from tests.support.database import finish


def operator_of(api, database_url=None, *, revoke_others=False):
    """A caller with a new key. A `Node` knows its own `database_url`."""

    async def make():
        async with Database(database_url or api.database_url) as database:
            return await make_key(database, revoke_others=revoke_others)

    return Caller(api.http, finish(make()))
