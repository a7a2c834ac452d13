"""Two hard bots playing a deck by the real rules, without a log."""

from collections.abc import Iterator
from random import Random

from domain.games.cazador.bots import hard
from domain.games.cazador.decide import decide, set_up
from domain.games.cazador.deck import CazadorDeck
from domain.games.cazador.duel import CazadorDraft
from domain.games.cazador.events import CazadorEvent
from domain.games.cazador.evolve import evolve
from domain.games.cazador.legality import legal_moves
from domain.games.cazador.moves import CazadorMove
from domain.games.cazador.options import CazadorOptions
from domain.games.cazador.state import State, awaiting, rival
from domain.games.cazador.view import view
from tapete import Chance, Draft, Sight, Value


class Playout(Value, frozen=True):
    """One simulated match. It has no `winner` if it ran into the limit on moves."""

    events: tuple[CazadorEvent, ...]
    moves: int
    winner: int | None


def playouts(deck: CazadorDeck, seed: int, most_moves: int) -> Iterator[Playout]:
    random = Random(seed)
    while True:
        chance = Chance(random.randbytes(32), (), 1)
        draft: CazadorDraft = Draft(State(deck), evolve, chance)
        set_up(draft)
        moves = 0
        while draft.state.winner is None and moves < most_moves:
            decide(draft, *_next_move(draft.state, random))
            moves += 1
        yield Playout(tuple(draft.events), moves, draft.state.winner)


def _next_move(state: State, random: Random) -> tuple[int, CazadorMove]:
    """As on the server, the bot that is not awaited has the first word."""
    (awaited,) = awaiting(state)
    options = CazadorOptions(state.deck)
    for seat in (rival(awaited), awaited):
        if moves := legal_moves(state, seat):
            sight = Sight(seat, seat == awaited, (True, True), moves, view(state, seat), options)
            if move := hard(sight, random):
                return seat, move
    raise ValueError("an awaited bot must move")
