"""Positions written as short text, and dice that fall as a test says.

A character is its id and five values: `toro:52131`. Without values it has 2 in each. It is
`humano` unless a nature follows: `toro::demonio`.
"""

from copy import deepcopy
from random import Random

import msgspec
import pytest

from domain.games.cazador import CAZADOR
from domain.games.cazador.deck import STATS, CazadorDeck
from domain.games.cazador.fighter import as_printed
from domain.games.cazador.moves import Attack, Defend, PassResponse, UseRompepelotas
from domain.games.cazador.options import CazadorOptions
from domain.games.cazador.state import Side, State
from domain.refusals import IllegalMove
from domain.rules import Draft, Sight
from tests.support.tools import ROOT

EXAMPLE = ROOT / "examples/noche-de-corso.json"

# Each card is named after its function 0. Function 1 is a truce that only works in `attack`.
FUNCTIONS = {
    "boost": {"effect": "boost", "amount": 2},
    "boost_pina": {"effect": "boost", "amount": 2, "stat": "pina"},
    "early_boost": {"effect": "boost", "amount": 4, "phases": ["attack"]},
    "weaken": {"effect": "weaken", "amount": 2},
    "weaken_pina": {"effect": "weaken", "amount": 2, "stat": "pina"},
    "reroll_own": {"effect": "reroll", "whose": "own"},
    "reroll_rival": {"effect": "reroll", "whose": "rival"},
    "rescue": {"effect": "rescue"},
    "substitute": {"effect": "substitute"},
    "truce": {"effect": "truce"},
}
FOR_DEMONS = {card: each | {"nature": "demonio"} for card, each in FUNCTIONS.items()}
EARLY_TRUCE = {"effect": "truce", "phases": ["attack"]}


def character(text):
    name, values, nature, *_ = *text.split(":"), "", ""
    printed = dict(zip(STATS, map(int, values or "22222"), strict=True))
    return {"id": name, "name": name.title(), "nature": nature or "humano", **printed}


def deck_document(characters="toro gato", functions=FUNCTIONS):
    """A card's `functions` are a pair, or only its first."""
    pairs = {
        card: each if isinstance(each, list) else [each, EARLY_TRUCE]
        for card, each in functions.items()
    }
    return {
        "name": "Prueba",
        "characters": [character(text) for text in characters.split()],
        "rompepelotas": [
            {"id": card, "name": card.title(), "functions": deepcopy(pair)}
            for card, pair in pairs.items()
        ],
    }


def expansion(characters="", functions=None, name="Anexo"):
    """Leaves out a list that would be empty."""
    document = deck_document(characters, functions or {}) | {"name": name}
    return {field: value for field, value in document.items() if value}


def make_deck(*arguments):
    return msgspec.convert(deck_document(*arguments), CazadorDeck)


class LoadedDice:
    """Rolls the given dice and no more. A shuffle reverses, so that its input shows."""

    def __init__(self, dice):
        self.left = [int(die) for die in dice.replace(" ", "")]

    def die(self):
        assert self.left, "more dice were rolled than the test expects"
        return self.left.pop(0)

    def shuffle(self, items):
        return tuple(items)[::-1]


class Cazador:
    """A duel about to start. The first character of each of `piles` is the fighter."""

    def __init__(
        self,
        piles=("toro pato", "gato loro"),
        hands=("", ""),
        *,
        attacker=0,
        defeats=(0, 0),
        defeated="",
        rompepelotas="",
        discards="",
        functions=FUNCTIONS,
    ):
        deck = make_deck(" ".join([*piles, defeated]), functions)
        sides = []
        for pile, hand, count in zip(piles, hands, defeats, strict=True):
            fighter, *rest = _ids(pile)
            on_table = as_printed(deck.character(fighter))
            sides.append(Side(tuple(rest), _ids(hand), count, (), on_table))
        self.events = []
        self.state = State(
            deck,
            tuple(sides),
            attacker=attacker,
            phase="attack",
            waiting=(attacker,),
            defeated=_ids(defeated),
            rompepelotas_deck=_ids(rompepelotas),
            discards=_ids(discards),
        )

    def play(self, seat, move, dice=""):
        draft = Draft(self.state, CAZADOR.evolve, LoadedDice(dice))
        CAZADOR.decide(draft, seat, move)
        assert move in self.legal_moves(seat)
        assert not draft.chance.left, "fewer dice were rolled than the test expects"
        self.state, self.events = draft.state, draft.events
        return self

    def attack(self, dice, stat="pina"):
        return self.play(self.awaited, Attack(stat), dice)

    def defend(self, dice):
        return self.play(self.awaited, Defend(), dice)

    def let_stand(self):
        return self.play(self.awaited, PassResponse())

    def use(self, seat, card, dice="", *, function=0, character=None):
        return self.play(seat, UseRompepelotas(card, function, character), dice)

    def refusal(self, seat, move):
        assert move not in self.legal_moves(seat)
        with pytest.raises(IllegalMove) as refused:
            self.play(seat, move)
        return refused.value.rule

    def legal_moves(self, seat):
        return CAZADOR.legal_moves(self.state, seat)

    def view(self, seat=None):
        return CAZADOR.view(self.state, seat)

    def bot_move(self, seat, level="hard", seed=0):
        options = CazadorOptions(self.state.deck)
        moves = self.legal_moves(seat)
        sight = Sight(seat, seat == self.awaited, (True, True), moves, self.view(seat), options)
        return CAZADOR.bots[level](sight, Random(seed))

    @property
    def awaited(self):
        (seat,) = CAZADOR.awaiting(self.state)
        return seat

    @property
    def turn(self):
        return self.state.phase, self.awaited

    @property
    def piles(self):
        """Each seat's characters from the top down, the fighter first."""
        return [
            " ".join([side.fighter.id, *side.pile] if side.fighter else side.pile)
            for side in self.state.sides
        ]

    @property
    def hands(self):
        return [" ".join(side.hand) for side in self.state.sides]

    @property
    def dice(self):
        return ["".join(map(str, side.dice)) for side in self.state.sides]

    @property
    def values(self):
        return ["".join(str(side.fighter.value(s)) for s in STATS) for side in self.state.sides]

    @property
    def defeats(self):
        return [side.defeats for side in self.state.sides]


def _ids(text):
    return tuple(each.partition(":")[0] for each in text.split())
