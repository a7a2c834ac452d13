"""A relay between a node and its database, which can lose what PostgreSQL says."""

import asyncio
from contextlib import contextmanager, suppress
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.support.listening import listening


class Relay:
    def __init__(self, database_url):
        self._parts = urlsplit(database_url)
        self._query = dict(parse_qsl(self._parts.query))
        self.port = None
        self.drops_notifications = False
        # The answer to the next statement that holds these bytes is lost, with its connection.
        self.loses_answer_to = None
        self.notifications_dropped = 0

    @property
    def url(self):
        login = self._parts.netloc.rpartition("@")[0]
        # Without TLS, so that the relay can tell one message from another.
        query = urlencode({"sslmode": "disable"})
        return f"postgresql://{login}@127.0.0.1:{self.port}{self._parts.path}?{query}"

    async def _connect(self):
        port = self._parts.port or int(self._query.get("port", 5432))
        if self._parts.hostname:
            return await asyncio.open_connection(self._parts.hostname, port)
        return await asyncio.open_unix_connection(f"{self._query['host']}/.s.PGSQL.{port}")

    async def carry(self, from_node, to_node):
        from_database, to_database = await self._connect()
        doomed = False

        async def ask():
            nonlocal doomed
            with suppress(ConnectionError):
                while data := await from_node.read(65536):
                    if self.loses_answer_to and self.loses_answer_to in data:
                        doomed, self.loses_answer_to = True, None
                    to_database.write(data)
            to_database.close()

        asking = asyncio.create_task(ask())
        with suppress(asyncio.IncompleteReadError, ConnectionError, asyncio.CancelledError):
            while True:
                head = await from_database.readexactly(5)
                message = head + await from_database.readexactly(int.from_bytes(head[1:]) - 4)
                if doomed and head[:1] == b"Z":  # "Ready for query": the commit is done.
                    break
                if self.drops_notifications and head[:1] == b"A":
                    self.notifications_dropped += 1
                elif not doomed:
                    to_node.write(message)
        asking.cancel()
        to_node.close()
        to_database.close()


@contextmanager
def relay_to(database_url):
    relay = Relay(database_url)
    with listening(relay.carry) as relay.port:
        yield relay
