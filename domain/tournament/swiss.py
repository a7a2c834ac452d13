"""A Swiss round's tables: entrants with near points together, and no repeat that can be avoided.

A set of entrants is a whole number, with a bit for each.
"""

from collections.abc import Generator, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, groupby, islice, product

from domain.tournament.state import Tables, Tournament

# Limits in steps and not in time, so that every machine gives up at the same point.
_MOST_PASSES = 4
_MOST_SEARCH_STEPS = 20_000


def swiss_tables(state: Tournament) -> Generator[None, None, Tables]:
    seats, entrants = state.terms.seats, state.entrants
    order = sorted(state.present, key=lambda number: (-Fraction(*entrants[number].points), number))
    if len(order) < seats:
        return []
    met = [0] * len(entrants)
    for table in state.past_tables:
        for number in table:
            met[number] |= _set_of(table) ^ 1 << number
        yield
    tables = yield from _nearest(next(_fields(state, order)), seats, met)
    if any(_repeats(table, met) for table in tables):
        yield
        for found in islice(_search(_fields(state, order), seats, met), _MOST_SEARCH_STEPS):
            if found:
                return found
            yield
    return tables


def _fields(state: Tournament, order: list[int]) -> Iterator[list[int]]:
    """Each choice of who plays. Byes go to those with the fewest, and first to the lowest."""

    def byes(number: int) -> int:
        return state.entrants[number].byes

    spare, certain = len(order) % state.terms.seats, list[int]()
    from_the_bottom = order[::-1]
    for _, group in groupby(sorted(from_the_bottom, key=byes), byes):
        equals = list(group)
        for chosen in combinations(equals, spare - len(certain)):
            yield [number for number in order if number not in chosen and number not in certain]
        if len(certain := certain + equals) >= spare:
            return


def _nearest(order: list[int], seats: int, met: list[int]) -> Generator[None, None, Tables]:
    """Fills tables from the top, and then swaps entrants for as long as that saves repeats."""
    waiting, tables = list(order), list[tuple[int, ...]]()
    while waiting:
        table = [waiting.pop(0)]
        while len(table) < seats:
            seated = _set_of(table)
            repeats = [(met[number] & seated).bit_count() for number in waiting]
            table.append(waiting.pop(repeats.index(min(repeats))))
        tables.append(tuple(table))
        yield
    for _, here in product(range(_MOST_PASSES), range(len(tables))):
        for there in sorted(range(len(tables)), key=lambda each: abs(each - here))[1:]:
            if not _repeats(tables[here], met):
                break
            tables[here], tables[there] = _swapped(tables[here], tables[there], met)
            yield
    return tables


def _swapped(
    one: tuple[int, ...], other: tuple[int, ...], met: list[int]
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The two tables after the first swap that saves a repeat, if any does."""
    in_one, in_other = _set_of(one), _set_of(other)
    for a, b in product(reversed(one), other):
        now = (met[a] & in_one).bit_count() + (met[b] & in_other).bit_count()
        then = (met[a] & in_other & ~(1 << b)).bit_count()
        if then + (met[b] & in_one & ~(1 << a)).bit_count() < now:
            return tuple(b if x == a else x for x in one), tuple(a if x == b else x for x in other)
    return one, other


def _search(fields: Iterator[list[int]], seats: int, met: list[int]) -> Iterator[Tables | None]:
    """Tries every way to have no repeat at all, which swaps can miss when few ways are left."""
    hopeless: set[int] = set()

    def seat_all(waiting: list[int]) -> Iterator[Tables | None]:
        if (everyone := _set_of(waiting)) in hopeless:
            return
        # The one with the fewest choices goes first, which shows a dead end soonest.
        first = max(waiting, key=lambda number: (met[number] & everyone).bit_count())
        for table in fill((first,), [each for each in waiting if each != first]):
            if table is None:
                yield None
            elif rest := [each for each in waiting if each not in table]:
                yield from (found and [table, *found] for found in seat_all(rest))
            else:
                yield [table]
        hopeless.add(everyone)

    def fill(table: tuple[int, ...], others: list[int]) -> Iterator[tuple[int, ...] | None]:
        yield table if len(table) == seats else None
        if len(table) < seats:
            free = [each for each in others if not met[table[-1]] >> each & 1]
            for place, number in enumerate(free):
                yield from fill((*table, number), free[place + 1 :])

    for field in fields:
        yield from seat_all(field)


def _repeats(table: Sequence[int], met: list[int]) -> bool:
    seated = _set_of(table)
    return any(met[number] & seated for number in table)


def _set_of(numbers: Sequence[int]) -> int:
    return sum(1 << number for number in numbers)
