"""Devices, erasure and the operator's routes."""

from datetime import timedelta

from app.admin.player_routes import AdminPlayerRoutes
from app.admin.roster import Roster
from app.admin.routes import AdminRoutes
from app.admin.voiding import Voiding
from app.erasure.mentions import MENTIONS
from app.erasure.removals import RESUME_SECONDS, Removals
from app.erasure.unseating import Unseating
from app.http.limits import Allowance
from app.lists.changes import Changes
from app.operators.actions import erase_from_actions
from app.players.codes import Codes
from app.players.device_routes import DeviceRoutes
from app.players.devices import NOTE_USE_SECONDS, Devices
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
