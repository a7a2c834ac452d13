"""What a feature is made from, and what it gives to the node."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from litestar import Controller

from app.database.engine import Database
from app.database.notifications import Notifications
from app.database.readiness import Readiness
from app.database.uptime import Uptime
from app.eventstore.append import InlineWrite
from app.eventstore.projections.projection import Projection
from app.eventstore.waking import Alarm
from app.http.limits import Limits
from app.jobs import Job, Jobs
from app.jobs.removal import Step
from app.runtime.background import Background, Chore, Work
from app.runtime.clock import Clock
from app.runtime.hub import Hub
from app.runtime.settings import Settings
from domain.registry import GameRegistry

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Feature:
    """One that others build on has a subclass, with the parts that they may use."""

    routes: Sequence[type[Controller]] = ()
    # What its handlers may ask for, by type, besides the database and the registry of games.
    services: Sequence[object] = ()
    # Each commits together with an entry.
    inline_writes: Sequence[InlineWrite] = ()
    alarms: Sequence[Alarm] = ()
    jobs: Sequence[Job[Any]] = ()
    chores: Sequence[Chore] = ()
    # Done in order, before the first request. Each must be safe to repeat.
    preparations: Sequence[Work] = ()
    projections: Sequence[Projection] = ()
    # These take a banned or erased player out of play.
    withdrawals: Sequence[Step] = ()
    # These give back what a ban took, once it is lifted.
    pardons: Sequence[Step] = ()
    # These leave no row with an erased player's id, or with anything that it wrote.
    erasers: Sequence[Step] = ()


class FromAll(Generic[T]):
    """One part of every feature. It can be handed out at any time, and read once all are made."""

    def __init__(
        self, features: Callable[[], Iterable[Feature]], part: Callable[[Feature], Iterable[T]]
    ) -> None:
        self._features, self._part = features, part

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)

    @cached_property
    def _items(self) -> tuple[T, ...]:
        return tuple(item for feature in self._features() for item in self._part(feature))


@dataclass(frozen=True, kw_only=True)
class Base:
    """What every feature stands on."""

    settings: Settings
    registry: GameRegistry
    database: Database
    clock: Clock
    uptime: Uptime
    readiness: Readiness
    background: Background
    notifications: Notifications
    hub: Hub
    jobs: Jobs
    limits: Limits
    features: Callable[[], Iterable[Feature]]

    def from_all(self, part: Callable[[Feature], Iterable[T]]) -> Iterable[T]:
        return FromAll(self.features, part)
