"""Who sits with whom in the next round. The same tournament always gives the same tables.

Pairing can be long work, so it comes in steps, between which a caller may do something else.
"""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from itertools import permutations

from domain.tournament.events import Forfeit
from domain.tournament.state import Tables, Tournament
from domain.tournament.swiss import swiss_tables

# Every order of so many seats is tried.
_SEATS_AT_ONCE = 6


def pair(state: Tournament) -> Iterator[Tables | None]:
    """Gives `None` for each step, and at last the tables."""
    if state.is_swiss:
        tables = _turned(state, (yield from swiss_tables(state)))
        yield tables if state.is_version_1 else (yield from _seats_shared_out(state, tables))
    else:
        tables = list(filter(state.present.issuperset, _circle(state, state.round)))
        yield _turned(state, [tuple(sorted(it)) for it in tables]) if state.is_version_1 else tables


def forfeits(state: Tournament, rounds: Iterable[int]) -> tuple[Forfeit, ...]:
    """Of the rounds that follow so many others, if those who are withdrawn stay so."""
    if state.is_swiss or state.is_version_1:
        return ()
    present = state.present
    pairs = (each for paired in rounds for each in _circle(state, paired))
    return tuple(
        Forfeit(one, other) if one in present else Forfeit(other, one)
        for one, other in pairs
        if (one in present) != (other in present)
    )


def _circle(state: Tournament, paired: int) -> Tables:
    """One place stays, and the others move on by one each round. The first seat alternates."""
    count = len(state.entrants)
    circle = count - 1 + count % 2
    pairs = [((paired % circle, circle), paired)] + [
        (((paired + away) % circle, (paired - away) % circle), away)
        for away in range(1, circle // 2 + 1)
    ]
    return [each[::-1] if turn % 2 else each for each, turn in pairs if count not in each]


def _turned(state: Tournament, tables: Tables) -> Tables:
    """The seats go round, so that the leaders do not always have the first."""
    turn = state.round % state.terms.seats
    return [table[turn:] + table[:turn] for table in tables]


def _seats_shared_out(state: Tournament, tables: Tables) -> Generator[None, None, Tables]:
    """Each table in the order that least repeats its entrants' earlier seats."""
    had = Counter(each for table in state.past_tables for each in enumerate(table))
    seated = []
    for table in tables:
        order: tuple[int, ...] = ()
        for start in range(0, len(table), _SEATS_AT_ONCE):
            choices = permutations(table[start : start + _SEATS_AT_ONCE])
            order += min(choices, key=lambda it: sum(map(had.__getitem__, enumerate(it, start))))
            yield
        seated.append(order)
    return seated
