"""Devices, erasure and the operator's routes."""

from datetime import timedelta

from app.features.admin.player_routes import AdminPlayerRoutes
from app.features.admin.roster import Roster
from app.features.admin.routes import AdminRoutes
from app.features.admin.voiding import Voiding
from app.features.inbox.changes import Changes
from app.features.players.codes import Codes
from app.features.players.device_routes import DeviceRoutes
from app.features.players.devices import NOTE_USE_SECONDS, Devices
from app.features.players.operator_actions import erase_from_actions
from app.features.removals.mentions import MENTIONS
from app.features.removals.removals import RESUME_SECONDS, Removals
from app.features.removals.unseating import Unseating
from app.http.limits import Allowance
from app.server.parts import Parts


def wire(parts: Parts, changes: Changes) -> None:
    settings, database, clock = parts.settings, parts.database, parts.clock
    most, enforced = settings.room_misses_per_hour, settings.rate_limits
    misses = Allowance("wrong codes", most, timedelta(hours=1), enforced=enforced)
    codes = Codes(database, clock, misses)
    devices = Devices(database, parts.sessions, clock)
    unseating = Unseating(database, parts.cache, parts.writer)
    removals = Removals(
        database,
        parts.sessions,
        unseating,
        changes,
        parts.background,
        clock,
        parts.withdrawals,
        parts.erasers,
    )
    parts.controllers += [DeviceRoutes, AdminRoutes, AdminPlayerRoutes]
    parts.services |= {
        "codes": codes,
        "devices": devices,
        "removals": removals,
        "roster": Roster(database, codes, removals),
        "settings": settings,
        "voiding": Voiding(database, parts.cache, parts.abandoning, changes, clock),
    }
    parts.inline_writes.append(MENTIONS)
    parts.erasers.append(erase_from_actions)
    parts.chores += [(removals.resume, RESUME_SECONDS), (devices.note_use, NOTE_USE_SECONDS)]
