"""The five ways to point a card, and every target of each that is on the table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, Self, TypeVar

from domain.games.plaga.cards import Card
from domain.games.plaga.gardens import Plot
from domain.games.plaga.moves import PlagaRule, PlayCard
from domain.games.plaga.state import PlagaDraft, State
from tapete import Value


class Aim(Value, frozen=True):
    """A card that `seat` plays, pointed at nothing. `fields` are those that its move takes."""

    fields: ClassVar[tuple[str, ...]] = ()
    seat: int
    card: Card

    @classmethod
    def every(cls, state: State, seat: int, card: Card) -> Sequence[Self]:
        return [cls(seat, card)]

    def move(self) -> PlayCard:
        return PlayCard(self.card)


class AtOwnCrop(Aim, frozen=True):
    fields = ("own_crop",)
    own: Plot

    @classmethod
    def every(cls, state: State, seat: int, card: Card) -> Sequence[Self]:
        return [cls(seat, card, own) for own in state.gardens[seat]]

    def move(self) -> PlayCard:
        return PlayCard(self.card, own_crop=self.own.crop)


class AtRival(Aim, frozen=True):
    fields = ("rival",)
    rival: int

    @classmethod
    def every(cls, state: State, seat: int, card: Card) -> Sequence[Self]:
        return [cls(seat, card, rival) for rival in state.rivals(seat)]

    def move(self) -> PlayCard:
        return PlayCard(self.card, self.rival)


class AtRivalCrop(Aim, frozen=True):
    fields = ("rival", "rival_crop")
    rival: int
    theirs: Plot

    @classmethod
    def every(cls, state: State, seat: int, card: Card) -> Sequence[Self]:
        return [
            cls(seat, card, rival, theirs)
            for rival in state.rivals(seat)
            for theirs in state.gardens[rival]
        ]

    def move(self) -> PlayCard:
        return PlayCard(self.card, self.rival, self.theirs.crop)


class AtBothCrops(Aim, frozen=True):
    fields = ("rival", "rival_crop", "own_crop")
    rival: int
    theirs: Plot
    own: Plot

    @classmethod
    def every(cls, state: State, seat: int, card: Card) -> Sequence[Self]:
        return [
            cls(seat, card, rival, theirs, own)
            for rival in state.rivals(seat)
            for theirs in state.gardens[rival]
            for own in state.gardens[seat]
        ]

    def move(self) -> PlayCard:
        return PlayCard(self.card, self.rival, self.theirs.crop, self.own.crop)


AimT = TypeVar("AimT", bound=Aim)


@dataclass(frozen=True, slots=True)
class CardRules(Generic[AimT]):
    """All the rules of one card: where it points, what it does, and what would forbid it."""

    aim: type[AimT]
    effect: Callable[[PlagaDraft, AimT], None]
    objection: Callable[[State, AimT], PlagaRule | None] = lambda state, aim: None
