"""A form stands for moves that are too many to list: one kind of move, with blanks to fill in."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct

from domain.values import Text

MoveT = TypeVar("MoveT", bound=Struct, covariant=True)

# A number from 0 to one less than its argument: `chance.below`, or a bot's `random.randrange`.
Below = Callable[[int], int]

_WIDEST_DRAW = 2**32
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


@dataclass(frozen=True, init=False)
class Some:
    """From `least` to `most` of `items`, in any order, and each no more often than it is there."""

    items: tuple[Any, ...]
    least: int
    most: int
    label: Text | None

    def __init__(
        self,
        items: Iterable[Any],
        least: int,
        most: int | None = None,
        *,
        label: Text | None = None,
    ) -> None:
        items = tuple(items)
        most = min(least if most is None else most, len(items))
        vars(self).update(items=items, least=least, most=most, label=label)

    def __bool__(self) -> bool:
        return 0 <= self.least <= self.most

    def __contains__(self, chosen: object) -> bool:
        if not (isinstance(chosen, tuple) and self.least <= len(chosen) <= self.most):
            return False
        return Counter(chosen) <= Counter(self.items)

    @property
    def example(self) -> tuple[Any, ...]:
        return self.items[: self.least]

    def draw(self, below: Below) -> tuple[Any, ...]:
        left = list(range(len(self.items)))
        count = self.least + below(self.most - self.least + 1)
        places = sorted(left.pop(below(len(left))) for _ in range(count))
        return tuple(self.items[place] for place in places)


@dataclass(frozen=True, init=False)
class OneOf:
    """One of `items`."""

    items: tuple[Any, ...]
    label: Text | None

    def __init__(self, items: Iterable[Any], *, label: Text | None = None) -> None:
        vars(self).update(items=tuple(items), label=label)

    def __bool__(self) -> bool:
        return bool(self.items)

    def __contains__(self, chosen: object) -> bool:
        return chosen in self.items

    @property
    def example(self) -> Any:
        return self.items[0]

    def draw(self, below: Below) -> Any:
        return self.items[below(len(self.items))]


@dataclass(frozen=True)
class Between:
    """A whole number from `least` to `most`."""

    least: int
    most: int
    label: Text | None = field(default=None, kw_only=True)

    def __bool__(self) -> bool:
        return self.least <= self.most

    def __contains__(self, chosen: object) -> bool:
        return type(chosen) is int and self.least <= chosen <= self.most

    @property
    def example(self) -> int:
        return self.least

    def draw(self, below: Below) -> int:
        return self.least + below(min(self.most - self.least + 1, _WIDEST_DRAW))


@dataclass(frozen=True, init=False)
class Typed:
    """A line of up to `longest` characters. Bots and timeouts say the `example`."""

    longest: int
    example: str
    label: Text | None

    def __init__(self, longest: int, *, example: str = "tapete", label: Text | None = None) -> None:
        vars(self).update(longest=longest, example=example[:longest], label=label)

    def __bool__(self) -> bool:
        return self.longest > 0

    def __contains__(self, chosen: object) -> bool:
        fits = isinstance(chosen, str) and len(chosen) <= self.longest and chosen.strip()
        return bool(fits) and not _CONTROL.search(str(chosen))

    def draw(self, below: Below) -> str:
        return self.example


Blank = Some | OneOf | Between | Typed


@dataclass(frozen=True, init=False)
class Form(Generic[MoveT]):
    """Every `move_type` whose fields are as given. With a blank that nothing fits, it is false."""

    move_type: type[MoveT]
    fields: Mapping[str, Any]

    def __init__(self, move_type: type[MoveT], /, **fields: Any) -> None:
        vars(self).update(move_type=move_type, fields=fields)

    def __bool__(self) -> bool:
        return all(self.blanks.values())

    def __contains__(self, move: object) -> bool:
        if not self or type(move) is not self.move_type:
            return False
        blanks, example = self.blanks, self.example
        return all(
            getattr(move, name) in blanks[name]
            if name in blanks
            else getattr(move, name) == getattr(example, name)
            for name in self.move_type.__struct_fields__
        )

    @property
    def blanks(self) -> dict[str, Blank]:
        return {name: each for name, each in self.fields.items() if isinstance(each, Blank)}

    @property
    def example(self) -> MoveT:
        return self._filled(lambda blank: blank.example)

    def draw(self, below: Below) -> MoveT:
        return self._filled(lambda blank: blank.draw(below))

    def _filled(self, fill: Callable[[Blank], Any]) -> MoveT:
        filled = {name: fill(blank) for name, blank in self.blanks.items()}
        return self.move_type(**{**self.fields, **filled})


class Offer(NamedTuple):
    """What a seat may do. `moves` has an example of each form, at that form's key in `forms`."""

    moves: Sequence[Any] = ()
    forms: Mapping[int, Form[Any]] = {}

    def places_of(self, move: object) -> Iterator[int]:
        for place, listed in enumerate(self.moves):
            if move in self.forms[place] if place in self.forms else move == listed:
                yield place

    def allows(self, move: object) -> bool:
        return next(self.places_of(move), None) is not None

    def promises(self, move: object) -> bool:
        """Whether the game must accept it. Of typed text, it need accept only the example."""
        return any(
            place not in self.forms
            or all(
                getattr(move, name) == blank.example
                for name, blank in self.forms[place].blanks.items()
                if isinstance(blank, Typed)
            )
            for place in self.places_of(move)
        )

    def draw(self, below: Below) -> Any:
        place = below(len(self.moves))
        return self.forms[place].draw(below) if place in self.forms else self.moves[place]


def offer_of(listed: Sequence[Any]) -> Offer:
    """From what a game's `legal_moves` gives."""
    if Form not in map(type, listed):
        return Offer(listed)
    kept = [each for each in listed if not isinstance(each, Form) or each]
    forms = {place: each for place, each in enumerate(kept) if isinstance(each, Form)}
    return Offer([each.example if isinstance(each, Form) else each for each in kept], forms)
