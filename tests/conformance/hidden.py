"""Where each game's state keeps its secrets, as its rules page says, and dealing them again.

This is written apart from the games' views and masks, so that it can catch them out.
"""

from itertools import pairwise

from msgspec.structs import replace

from domain.fairness.chance import Chance
from domain.values import with_item

# Each string lists places whose cards can change places unseen. `{rival}` is every other seat.
HIDDEN = {
    "plaga": ["deck hands.{rival}"],
    "alta": ["deck hands.{rival}"],
    "brisca": ["stock hands.{rival}"],
    "mentiroso": ["pile claim hands.{rival}"],
    "subasta": ["hands.{rival} chosen.{rival}"],
    "cazador": ["sides.0.pile sides.1.pile", "rompepelotas_deck sides.{rival}.hand"],
}


def redealt(match, seat, random):
    """The match with some of the cards that `seat` cannot see in other places."""
    if match.game_state is None:
        return match
    state, rivals = match.game_state, [each.seat for each in match.seats if each.seat != seat]
    for pool in HIDDEN[match.game.id]:
        places = sorted({place.format(rival=rival) for place in pool.split() for rival in rivals})
        paths = [place.split(".") for place in places]
        cards = iter(_stirred([card for path in paths for card in _read(state, path)], random))
        for path in paths:
            state = _written(state, path, tuple(next(cards) for _ in _read(state, path)))
    return replace(match, game_state=state)


def other_shuffles(random):
    """A `Chance` that rolls the same dice, but whose shuffles come out differently."""

    class OtherShuffles(Chance):
        def shuffle(self, items):
            return tuple(_stirred(super().shuffle(items), random))

    return OtherShuffles


def _stirred(cards, random):
    """Often moves only a few, so that the cards about to be shown stay where they were."""
    cards = list(cards)
    moved = random.sample(range(len(cards)), min(len(cards), random.choice([2, 8, len(cards)])))
    for here, there in pairwise(moved):
        cards[here], cards[there] = cards[there], cards[here]
    return cards


def _read(value, path):
    for step in path:
        value = value[int(step)] if step.isdigit() else getattr(value, step)
    return value


def _written(value, path, cards):
    if not path:
        return cards
    step, inner = path[0], _written(_read(value, path[:1]), path[1:], cards)
    return with_item(value, int(step), inner) if step.isdigit() else replace(value, **{step: inner})
