"""Whether a step's events tell a viewer what the tables keep from it.

An event may tell what no table keeps, such as a roll, or cards that are turned up and put away.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from domain.masking import mask
from domain.rules import Event
from tapete._check.playing import CheckFailed, Playing, Position, Step
from tapete._check.twins import Twin
from tapete._check.values import differing_field, shown, things

_SHOW_IT = "or else show it on the table"

# What only a seat's table here has, and what only its table in the twin has.
Held = tuple[Counter[str], Counter[str]]


def sent(step: Step, viewer: int | None) -> list[Event]:
    return [mask(event, viewer) for event in step.events]


def who(viewer: int | None) -> str:
    return "a spectator" if viewer is None else f"seat {viewer}"


def wait_leaks(one: Position, other: Position) -> CheckFailed:
    name = "awaiting" if one.wait[0] != other.wait[0] else "window"
    return CheckFailed(
        f"`{name}` leaks: it is public, and is {shown(getattr(one, name))} or "
        f"{shown(getattr(other, name))} by a hidden card. Await the same seats whatever they hold. "
        "If your rules make a turn known, as with who leads, name the seat in an event"
    )


@dataclass(frozen=True)
class Telling:
    """`step` and `other` are side by side. The two matches parted at `fork` and `twin`."""

    playing: Playing
    twin: Twin
    fork: Step
    step: Step
    other: Step
    # Those who had noticed no difference before this step.
    alike: list[int | None]

    def check(self, told: list[int | None]) -> None:
        if None in told and self._window_tells_of_a_hand():
            raise wait_leaks(self.step.after, self.other.after)
        for viewer in told:
            event, other = self._first_difference(viewer)
            field = differing_field(event, other)
            if advice := self._fault(viewer, told, event, other, field):
                name = f"{type(event).__name__}.{field}" if field else type(event).__name__
                what = shown(getattr(event, field) if field else event)
                raise CheckFailed(f"{name} leaks: {who(viewer)} is sent {what}{advice}")

    def _fault(
        self,
        viewer: int | None,
        told: list[int | None],
        event: Event,
        other: Event,
        field: str | None,
    ) -> str | None:
        if None not in told and self._is_told_early(viewer):
            return " while it is still choosing. Tell it in another event, once all have chosen"
        if viewer in self._shows:
            return None
        if field and getattr(mask(event, None), field) is None:
            if self._all_others_see_it(viewer) or self._changes_hands(event, other):
                return f", which its table hides. Leave that seat out of the `secret`, {_SHOW_IT}"
            return None
        if field and (self._is_secret or self._is_the_shuffle(getattr(other, field))):
            return f", which its table hides. Mark the field with `secret`, {_SHOW_IT}"
        if viewer is None and self._tells_of_a_hand():
            return f", which follows from a card that stays hidden. Leave it out, {_SHOW_IT}"
        return None

    def _first_difference(self, viewer: int | None) -> tuple[Event, Event]:
        pairs = zip_longest(sent(self.step, viewer), sent(self.other, viewer))
        event, other = next(pair for pair in pairs if pair[0] != pair[1])
        return event or other, other or event

    @cached_property
    def _shows(self) -> list[int | None]:
        """Those of `alike` whose views now differ. Who is awaited is in every view."""
        one, other, view = self.step.after, self.other.after, self.playing.game.view
        if one.wait != other.wait:
            return self.alike
        return [each for each in self.alike if view(one.state, each) != view(other.state, each)]

    @property
    def _is_new_to_all(self) -> bool:
        return len(self.alike) == len(self.playing.viewers)

    @property
    def _is_secret(self) -> bool:
        if self.step.action != self.other.action:
            return _is_face_down(self.step)
        # Only a seat that had noticed nothing so far can have been dealt the difference now,
        # or have been passed a card that was chosen face down.
        was_chosen = self.fork.action != self.twin.step.action and _is_face_down(self.fork)
        is_the_deal = bool(self.twin.shuffled) and self.step.action.seat is None
        return is_the_deal or (bool(self._shows) and (was_chosen or self._is_new_to_all))

    def _is_the_shuffle(self, value: object) -> bool:
        return self.other is self.twin.step and () != value == self.twin.shuffled

    def _is_told_early(self, viewer: int | None) -> bool:
        """Of a choice made face down. Partners may see each other's, if their tables show it."""
        step, mover = self.step, self.step.action.seat
        is_choosing = viewer in step.before.awaiting and viewer in step.after.awaiting
        if step.action == self.other.action or not (is_choosing and _is_face_down(step)):
            return False
        sides = self.playing.sides
        return not (viewer in self._shows and sides[viewer or 0] == sides[mover or 0])

    def _all_others_see_it(self, viewer: int | None) -> bool:
        """As with a card that is dealt facing away from its holder."""
        others = set(range(self.playing.seats)) - {viewer}
        return self._is_new_to_all and bool(others) and others <= set(self._shows)

    def _changes_hands(self, event: Event, other: Event) -> bool:
        """Whether this tells of a card that one seat knew, and another has just received."""
        held, told = self._held(self.step.after, self.other.after), things(event) - things(other)
        takers = (seat for seat in self._shows if seat is not None)
        return not self._is_new_to_all and any(told & held[seat][0] for seat in takers)

    def _tells_of_a_hand(self) -> bool:
        """Whether the events differ though the card that does was in a hand, and stays there."""
        held = self._held(self.step.after, self.other.after)
        if not self.twin.is_slight or held != self._held(self.step.before, self.other.before):
            return False
        ours, theirs = _together(held)
        # The card that a hand has in the twin lies elsewhere here, and may have been turned up.
        return bool(ours) and not self._told_to_all & (theirs - ours)

    def _window_tells_of_a_hand(self) -> bool:
        """Skipping a window often emits events of its own, which do not make a hand public."""
        one, other = self.step.after, self.other.after
        if not (self.twin.is_slight and (one.window or other.window) and one.wait != other.wait):
            return False
        ours, theirs = _together(self._held(self.step.before, self.other.before))
        is_turned_up = self._told_to_all & (ours + theirs)
        return bool(ours) and not is_turned_up

    @cached_property
    def _told_to_all(self) -> Counter[str]:
        """What a spectator is sent here, and not in the twin."""
        one, other = (
            sum(map(things, sent(each, None)), Counter[str]()) for each in (self.step, self.other)
        )
        return one - other

    def _held(self, one: Position, other: Position) -> list[Held]:
        view = self.playing.game.view
        tables = (
            (things(view(one.state, seat)), things(view(other.state, seat)))
            for seat in range(self.playing.seats)
        )
        return [(mine - theirs, theirs - mine) for mine, theirs in tables]


def _together(held: list[Held]) -> Held:
    ours, theirs = (sum(each, Counter[str]()) for each in zip(*held, strict=True))
    return ours, theirs


def _is_face_down(step: Step) -> bool:
    """Whether the move was made while others were still choosing theirs. An objection is not."""
    mover, choosing = step.action.seat, set(step.before.awaiting)
    others_go_on = bool(choosing.intersection(step.after.awaiting) - {mover})
    return mover in choosing and others_go_on and not step.before.window
