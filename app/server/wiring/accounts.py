"""Devices, erasure and the operator's routes."""

from datetime import timedelta

from app.http.limits import Allowance
from app.players.codes import Codes
from app.players.device_routes import DeviceRoutes
from app.players.devices import Devices
from app.server.parts import Parts


def wire(parts: Parts) -> None:
    settings, database = parts.settings, parts.database
    most, enforced = settings.room_misses_per_hour, settings.rate_limits
    misses = Allowance("wrong codes", most, timedelta(hours=1), enforced=enforced)
    parts.controllers += [DeviceRoutes]
    parts.services |= {
        "codes": Codes(database, parts.clock, misses),
        "devices": Devices(database, parts.sessions),
        "settings": settings,
    }
