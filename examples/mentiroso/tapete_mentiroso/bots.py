"""The bots. Tapete's own would call half of all claims, and no pile would ever grow."""

from collections import Counter
from random import Random

from tapete import NoOptions, Sight
from tapete_mentiroso.rules import MOST_LAID, Believe, Call, Lay, MentirosoMove, MentirosoTable

MentirosoSight = Sight[NoOptions, MentirosoTable, MentirosoMove]


def easy(sight: MentirosoSight, random: Random) -> MentirosoMove:
    if not sight.table.claimed:
        return sight.forms[0].draw(random.randrange)
    return Call() if random.random() < 0.3 / len(sight.in_play) else Believe()


def hard(sight: MentirosoSight, random: Random) -> MentirosoMove:
    """Tells the truth when it can. It calls what cannot be true, and what would win the match."""
    table, hand = sight.table, sight.table.hand or ()
    counts = Counter(card.rank for card in hand)
    rank = table.rank or max(counts, key=lambda each: counts[each])
    if table.claimed:
        must_call = counts[rank] + table.claimed > 4 or not table.held[table.turn]
        # The more of a rank that has been claimed or is in this hand, the likelier a lie.
        doubt = (table.pile + counts[rank]) / 4 / len(sight.in_play)
        return Call() if must_call or random.random() < min(doubt, 0.5) else Believe()
    truth = tuple(card for card in hand if card.rank == rank)[:MOST_LAID]
    return Lay(truth or (min(hand, key=lambda card: counts[card.rank]),), rank)
