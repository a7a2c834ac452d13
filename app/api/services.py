"""What the handlers have to work with. `app/server/root.py` puts it together."""

from dataclasses import dataclass

from app.api.limits import Limits
from app.audits.signing import Signer
from app.clock import Clock
from app.live.histories import Histories
from app.matches.commands import Commands
from app.matches.lobbies import Lobbies
from app.players.credentials import Credentials
from app.players.sessions import Sessions
from app.store.database import Database
from domain.shelf import Shelf


@dataclass(frozen=True, kw_only=True)
class Services:
    shelf: Shelf
    clock: Clock
    database: Database
    sessions: Sessions
    credentials: Credentials
    histories: Histories
    lobbies: Lobbies
    commands: Commands
    signer: Signer
    limits: Limits
