"""The hard bot. The easy one is Tapete's own, which plays any card."""

from random import Random

from tapete import NoOptions, Sight
from tapete_brisca.cards import RANKS, best, points
from tapete_brisca.rules import BriscaTable, Play, side

# What it costs to spend a trump, in points.
_TRUMP = 5


def hard(sight: Sight[NoOptions, BriscaTable, Play], random: Random) -> Play:
    """Scores each card as if the trick ended with it, and keeps trumps for tricks worth taking."""
    table, trumps = sight.table, sight.table.trump.suit

    def merit(move: Play) -> tuple[int, int]:
        trick = (*table.trick, move.card)
        taker = table.leader + trick.index(best(trick, trumps))
        ours = bool(table.trick) and side(taker) == side(sight.you)
        spent = _TRUMP + points([move.card]) if move.card.suit == trumps else 0
        return (points(trick) if ours else -points(trick)) - spent, -RANKS.index(move.card.rank)

    return max(sight.legal_moves, key=merit)
