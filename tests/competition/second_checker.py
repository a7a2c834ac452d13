"""Pairing and standings, from docs/referees/tournament-rules.md and no code of the server's."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, groupby, permutations

MOST_STEPS = 20_000


def points_for(ranks, teams):
    """What each seat of a finished match gets."""

    def share(seat):
        rivals = [
            rank
            for other, rank in enumerate(ranks)
            if other != seat and (teams[seat] is None or teams[other] != teams[seat])
        ]
        halves = sum(2 * (rank > ranks[seat]) + (rank == ranks[seat]) for rank in rivals)
        return Fraction(halves, 2 * len(rivals)) if rivals else Fraction(0)

    return [share(seat) for seat in range(len(ranks))]


class Tournament:
    """One that has started. `ways` counts how its Swiss rounds came by their tables."""

    def __init__(self, entrants, format, seats, rounds, version):
        self.entrants, self.is_swiss, self.seats = range(entrants), format == "swiss", seats
        self.circle = entrants if entrants % 2 else entrants - 1
        self.rounds = (rounds or (entrants - 1).bit_length()) if self.is_swiss else self.circle
        self.version, self.paired, self.withdrawn, self.disqualified = version, 0, set(), set()
        self.points, self.played, self.byes = Counter(), Counter(), Counter()
        # By an entrant and its rival, and by an entrant and a seat.
        self.weights, self.sat = Counter(), Counter()
        self.met = {entrant: set() for entrant in self.entrants}
        self.ways = Counter()

    @property
    def must_end(self):
        return self.paired == self.rounds or len(self.order()) < self.seats

    def order(self):
        present = (each for each in self.entrants if each not in self.withdrawn)
        return sorted(present, key=lambda entrant: (-self.points[entrant], entrant))

    def tiebreak(self, entrant):
        weighted = (self.weights[entrant, each] * self.points[each] for each in self.entrants)
        return sum(weighted) if self.version > 1 else 0

    def standings(self):
        """Each entrant's number, rank, points, matches played, byes and tiebreak."""
        merit = {
            each: (each not in self.disqualified, self.points[each], self.tiebreak(each))
            for each in self.entrants
        }
        rank = {each: 1 + sum(it > merit[each] for it in merit.values()) for each in merit}
        counts = {each: (self.played[each], self.byes[each]) for each in merit}
        return [
            (each, rank[each], float(merit[each][1]), *counts[each], float(merit[each][2]))
            for each in sorted(merit, key=rank.get)
        ]

    def score(self, table, points, absent=(), teams=None):
        for entrant in absent if self.version > 1 else ():
            self.withdrawn.add(entrant)
            if self.is_swiss and not self.played[entrant]:
                self.points[entrant] = self.byes[entrant] = 0
        self.played.update(table)
        self._add(table, points)
        for one, other in permutations(range(len(table)), 2) if self.is_swiss else ():
            self.weights[table[one], table[other]] += not teams or teams[one] != teams[other]

    def annul(self, table, points):
        self._add(table, [-each for each in points])

    def _add(self, table, points):
        self.points.update(dict(zip(table, points, strict=True)))
        if not self.is_swiss:
            self.weights.update({tuple(table): points[0], tuple(table[::-1]): points[1]})

    def pair(self):
        """The next round's tables, byes and forfeits."""
        if self.is_swiss:
            tables, forfeits = [self._seated(self._turned(it)) for it in self._swiss()], []
        else:
            tables = [it for it in self._pairs(self.paired) if self.withdrawn.isdisjoint(it)]
            forfeits = self._forfeit([self.paired])
            if self.version == 1:
                tables = [self._turned(sorted(each)) for each in tables]
        byes = sorted(set(self.order()).difference(*tables, *forfeits))
        for table in tables:
            for seat, entrant in enumerate(table):
                self.met[entrant] |= set(table) - {entrant}
                self.sat[entrant, seat] += 1
        self.byes.update(byes)
        self.points.update(byes if self.is_swiss else ())
        self.paired += 1
        return tables, byes, forfeits

    def finish(self):
        """The forfeits of the rounds that are left."""
        return [] if self.is_swiss else self._forfeit(range(self.paired, self.rounds))

    def _forfeit(self, rounds):
        pairs = [each for r in rounds for each in self._pairs(r) if self.version > 1]
        lopsided = [each for each in pairs if len(self.withdrawn.intersection(each)) == 1]
        forfeits = [tuple(sorted(each, key=self.withdrawn.__contains__)) for each in lopsided]
        for each in forfeits:
            self._add(each, [1, 0])
        return forfeits

    def _turned(self, table):
        turn = self.paired % self.seats
        return (*table[turn:], *table[:turn])

    def _seated(self, table):
        if self.version == 1:
            return table
        seated = ()
        while run := table[len(seated) : len(seated) + 6]:
            orders = [seated + each for each in permutations(run)]
            seated = min(orders, key=lambda it: sum(self.sat[x, n] for n, x in enumerate(it)))
        return seated

    def _pairs(self, r):
        c = self.circle
        pairs = [(c, r % c) if r % 2 else (r % c, c)]
        for k in range(1, c // 2 + 1):
            ahead, behind = (r + k) % c, (r - k) % c
            pairs.append((behind, ahead) if k % 2 else (ahead, behind))
        return [pair for pair in pairs if len(self.entrants) not in pair]

    def _swiss(self):
        order, met = self.order(), self.met
        first_field = next(fields(order, self.byes, self.seats))
        tables = filled(first_field, self.seats, met)
        if not any(repeats(table, met) for table in tables):
            self.ways["filled"] += 1
            return tables
        swap(tables, met)
        if not any(repeats(table, met) for table in tables):
            self.ways["swapped"] += 1
            return tables
        search = Search(self.seats, met)
        try:
            found = next(filter(None, map(search.seat, fields(order, self.byes, self.seats))), None)
        except OutOfSteps:
            self.ways["gave up"] += 1
            return tables
        self.ways["found" if found else "hopeless"] += 1
        return found or tables


def fields(order, byes, seats):
    spare, certain = len(order) % seats, []
    last_first = order[::-1]
    for _, equals in groupby(sorted(last_first, key=byes.__getitem__), byes.__getitem__):
        group = list(equals)
        for chosen in combinations(group, spare - len(certain)):
            yield [each for each in order if each not in chosen and each not in certain]
        certain += group
        if len(certain) >= spare:
            return


def count_met(entrant, others, met):
    return len(met[entrant].intersection(others))


def repeats(table, met):
    return any(count_met(entrant, table, met) for entrant in table)


def filled(field, seats, met):
    waiting, tables = list(field), []
    while waiting:
        tables.append([waiting.pop(0)])
        while len(tables[-1]) < seats:
            tables[-1].append(min(waiting, key=lambda each: count_met(each, tables[-1], met)))
            waiting.remove(tables[-1][-1])
    return tables


def swap(tables, met):
    places = range(len(tables))
    for here in [*places] * 4:
        for there in sorted(set(places) - {here}, key=lambda place: (abs(place - here), place)):
            if not repeats(tables[here], met):
                break
            swap_one_pair(tables[here], tables[there], met)


def swap_one_pair(here, there, met):
    for a in reversed(here):
        for b in there:
            now = count_met(a, here, met) + count_met(b, there, met)
            if count_met(a, set(there) - {b}, met) + count_met(b, set(here) - {a}, met) < now:
                here[here.index(a)], there[there.index(b)] = b, a
                return


class OutOfSteps(Exception):
    pass


class Search:
    def __init__(self, seats, met):
        self.seats, self.met = seats, met
        self.steps, self.hopeless = 0, set()

    def seat(self, waiting):
        """Tables for all of these, of which none repeats, or None."""
        if frozenset(waiting) in self.hopeless:
            return None
        first = max(waiting, key=lambda each: count_met(each, waiting, self.met))
        for table in self.fill([first], [each for each in waiting if each != first]):
            rest = [each for each in waiting if each not in table]
            if not rest:
                return [table]
            if tables := self.seat(rest):
                return [table, *tables]
        self.hopeless.add(frozenset(waiting))
        return None

    def fill(self, table, others):
        if len(table) == self.seats:
            yield table
            return
        self.steps += 1
        if self.steps == MOST_STEPS:
            raise OutOfSteps
        free = [each for each in others if each not in self.met[table[-1]]]
        for place, entrant in enumerate(free):
            yield from self.fill([*table, entrant], free[place + 1 :])
