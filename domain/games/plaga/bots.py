"""The bots. Each is a function of what its seat sees."""

from random import Random

from domain.games.plaga.judgement import merit
from domain.games.plaga.moves import PlagaMove, PlayCard
from domain.games.plaga.state import State
from domain.games.plaga.view import PlagaTable
from tapete import NoOptions, Sight

PlagaSight = Sight[NoOptions, PlagaTable, PlagaMove]

_ABONO_TURBO: PlagaMove = PlayCard("abono_turbo")


def easy(sight: PlagaSight, random: Random) -> PlagaMove:
    plays = [move for move in sight.legal_moves if isinstance(move, PlayCard)]
    return random.choice(plays or sight.legal_moves)


def hard(sight: PlagaSight, random: Random) -> PlagaMove:
    # Abono turbo costs no turn, so it comes first, unless it would only draw itself again.
    if _ABONO_TURBO in sight.legal_moves and (sight.table.deck or sight.table.compost):
        return _ABONO_TURBO
    state = _as_far_as_seen(sight)
    moves = [move for move in sight.legal_moves if move != _ABONO_TURBO] or [_ABONO_TURBO]
    # Shuffled, so that of equal rivals the same one is not always picked on.
    random.shuffle(moves)
    return max(moves, key=lambda move: merit(state, sight.you, move))


def _as_far_as_seen(sight: PlagaSight) -> State:
    """The table with no deck and no other hands, which is enough to try a card on."""
    table, seats = sight.table, range(len(sight.in_play))
    return State(
        hands=tuple(table.hand or () if seat == sight.you else () for seat in seats),
        gardens=tuple(seat.garden for seat in table.seats),
        in_play=tuple(seat for seat in seats if sight.in_play[seat]),
        compost=table.compost,
        turn=table.turn,
    )
