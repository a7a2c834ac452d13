"""A tournament with no server: its rules' own events, and a log that can be audited."""

from fractions import Fraction

from domain.tournament import decide, pairing, points
from domain.tournament.events import LATEST_TOURNAMENT_VERSION, TournamentCreated, TournamentTerms
from domain.tournament.evolve import begin, evolve
from domain.tournament.standings import places


class Paper:
    """Each entrant's id is its number."""

    def __init__(self, count, format="swiss", seats=2, rounds=None, version=None):
        rules = {"tournament_version": version or LATEST_TOURNAMENT_VERSION}
        terms = TournamentTerms("Cup", "plaga", 1, format, seats, 30, rounds, 60, True, **rules)
        self.log = [TournamentCreated(None, terms, {})]
        self.state = begin(self.log[0])
        for number in range(count):
            self.do(decide.enter, str(number))

    def record(self, events):
        for each in events:
            self.log.append(each)
            self.state = evolve(self.state, each)
        return events

    def do(self, decision, *arguments):
        return self.record(decision(self.state, *arguments))

    def start(self):
        self.do(decide.start, None)
        return self

    def next_round(self):
        *_, tables = pairing.pair(self.state)
        [event] = self.do(decide.next_round, tables, "{} {}".format)
        return event

    def rounds(self):
        """Each must be scored before the next is asked for."""
        while (event := self.next_round()) and not self.state.over:
            yield event

    def finish(self, meeting, ranks, teams=()):
        shares = points.for_ranks(ranks, teams or [None] * len(ranks))
        return self.do(decide.score, meeting.match_id, points.Score(shares, (), teams))[0]

    def expire(self, meeting, absent):
        came = [Fraction(each not in absent) for each in meeting.entrants]
        seats = [seat for seat, each in enumerate(meeting.entrants) if each in absent]
        return self.do(decide.score, meeting.match_id, points.Score(came, seats))[0]

    @property
    def places(self):
        return {int(each.player_id): each for each in places(self.state)}
