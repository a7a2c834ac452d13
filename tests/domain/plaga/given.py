"""Positions as short text. A garden is `"tomate+oruga mazorca"`: each crop, plus what is on it."""

from random import Random

import pytest

from domain.fairness.chance import Chance
from domain.games.plaga import PLAGA
from domain.games.plaga.cards import PESTS, in_order
from domain.games.plaga.events import CardsDrawn, TurnStarted
from domain.games.plaga.gardens import Plot
from domain.games.plaga.moves import CompostCards, PlayCard
from domain.games.plaga.state import State
from domain.refusals import IllegalMove
from domain.rules import Draft, NoOptions, Sight

PLENTY = "caracol " * 20
FOUR_CROPS = "tomate berenjena mazorca brocoli"
GREENHOUSE = "tomate+remedio_tomate+remedio_abuela"


def chance():
    return Chance(bytes(32), (), 3)


def cards(text):
    return tuple(text.split())


def plot(text):
    crop, *covering = text.split("+")
    if covering and covering[0] in PESTS:
        return Plot(crop, "infested", covering[0], ())
    return Plot(crop, ("bare", "protected", "greenhouse")[len(covering)], None, tuple(covering))


def plaga(hands=("", ""), gardens=None, deck=PLENTY, compost="", turn=0):
    """A seat given no hand holds one `cuervo`, so that its turn is not skipped; `-` is no cards."""
    held = [cards((hand or "cuervo").strip("-")) for hand in hands]
    return Table(
        State(
            hands=tuple(map(in_order, held)),
            gardens=tuple(tuple(map(plot, each.split())) for each in gardens or [""] * len(hands)),
            in_play=tuple(range(len(hands))),
            deck=cards(deck),
            compost=cards(compost),
            turn=turn,
        )
    )


class Table:
    def __init__(self, state):
        self.state = state
        self.events = []

    def play(self, card, **target):
        self.make(PlayCard(card, **target))

    def discard(self, text):
        self.make(CompostCards(cards(text)))

    def make(self, move):
        assert self._lists(move)
        self.step(PLAGA.decide, self.state.turn, move)

    def time_out(self, rules=PLAGA):
        seat = self.state.turn
        self.step(
            PLAGA.decide, seat, rules.timeout_move(self.state, seat, chance()), timed_out=True
        )

    def resign(self, seat):
        self.step(PLAGA.resign, seat)

    def step(self, step, *arguments, timed_out=False):
        draft = Draft(self.state, PLAGA.evolve, chance(), timed_out=timed_out)
        step(draft, *arguments)
        self.state, self.events = draft.state, draft.events

    def refuses(self, card, **target):
        """The rule that the play breaks."""
        return self._refusal(PlayCard(card, **target))

    def refuses_to_discard(self, text):
        return self._refusal(CompostCards(cards(text)))

    def _refusal(self, move):
        assert not self._lists(move)
        with pytest.raises(IllegalMove) as refusal:
            self.step(PLAGA.decide, self.state.turn, move)
        return refusal.value.rule

    def _lists(self, move):
        if isinstance(move, CompostCards):
            move = CompostCards(in_order(move.cards))
        return move in self.legal_moves

    def choice_of(self, level, seed=0):
        seat, seats = self.state.turn, range(len(self.state.hands))
        in_play = tuple(each in self.state.in_play for each in seats)
        seen = PLAGA.view(self.state, seat)
        sight = Sight(seat, True, in_play, self.legal_moves, seen, NoOptions())
        return PLAGA.bots[level](sight, Random(seed))

    @property
    def legal_moves(self):
        return PLAGA.legal_moves(self.state, self.state.turn)

    @property
    def effect(self):
        """Every event between the card being played and the usual end of the turn."""
        played, *effect, refill, next_turn = self.events
        assert (type(refill), refill.seat) == (CardsDrawn, played.seat)
        assert type(next_turn) is TurnStarted
        return effect

    @property
    def hands(self):
        return [" ".join(hand) for hand in self.state.hands]

    @property
    def gardens(self):
        return [
            " ".join("+".join((each.crop, *each.covering)) for each in garden)
            for garden in self.state.gardens
        ]

    @property
    def compost(self):
        return " ".join(self.state.compost)
