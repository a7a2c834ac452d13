"""The full state of the game, secrets included."""

from domain.games.plaga.cards import Cards
from domain.games.plaga.events import PlagaEvent
from domain.games.plaga.gardens import Garden
from tapete import Draft, NoOptions, Outcome, Value


class State(Value, frozen=True):
    hands: tuple[Cards, ...]
    gardens: tuple[Garden, ...]
    in_play: tuple[int, ...]
    # The deck runs top to bottom, and the compost bottom to top.
    deck: Cards = ()
    compost: Cards = ()
    turn: int | None = None
    extra_play: bool = False
    outcome: Outcome | None = None

    def rivals(self, seat: int) -> tuple[int, ...]:
        """The other seats in play, in the order of their turns after this one's."""
        place = self.in_play.index(seat)
        return self.in_play[place + 1 :] + self.in_play[:place]


PlagaDraft = Draft[State, PlagaEvent]


def empty(options: NoOptions, seats: int) -> State:
    return State(hands=((),) * seats, gardens=((),) * seats, in_play=tuple(range(seats)))
