"""Seeded random matches, from a restless lobby to the end, played through the match aggregate."""

from functools import cache
from itertools import cycle
from random import Random

from domain.match.bots import sight
from domain.match.commands import AddBot, Leave, RemoveSeat, Resign, Start
from domain.match.faults import GameFault
from domain.match.views import legal_moves
from domain.refusals import Refusal
from tests.conformance.games import seat_counts
from tests.domain.match.given import Played, Refused

MATCHES_PER_GAME = 15
MOST_TRIED = 300


class Probed(Played):
    def refusal_at(self, match, seat, command):
        """The match takes a bot's refused move for a fault, but here any seat tries any move."""
        try:
            return super().refusal_at(match, seat, command)
        except GameFault as fault:
            if not isinstance(refusal := fault.__cause__, Refusal):
                raise
            return Refused(getattr(refusal, "rule", refusal.code), refusal.detail)


def matches(game, seats):
    return [played for played in all_matches(game) if len(played.match.seats) == seats]


def positions(game, seats):
    """Each `(played, match)` that was in play."""
    return [
        (played, step.match)
        for played in matches(game, seats)
        for step in played.steps
        if step.match.status == "playing"
    ]


@cache
def all_matches(game):
    """A few at each number of seats, and then any that shows something not seen before."""
    kept, unseen = [], to_be_shown(game)
    for seed, seats in zip(range(MOST_TRIED), cycle(seat_counts(game))):
        if seed >= MATCHES_PER_GAME and not unseen:
            break
        played = _random_match(game, seats, Random(seed))
        if seed < MATCHES_PER_GAME or unseen & shown_by(played):
            kept.append(played)
        unseen -= shown_by(played)
    return kept


def to_be_shown(game):
    return {*game.event_types, *game.move_types, Resign, Leave, RemoveSeat, "bot", "server"}


def shown_by(played):
    return {
        shown
        for entry in played.log
        for shown in (entry.by, type(entry.command), *map(type, entry.events))
    }


def _random_match(game, seats, random):
    played = Probed(game, seed=random.randbytes(32), turn_seconds=60)
    _fill_lobby(played, seats, random)
    played.send(played.match.host, Start(f"entropy {random.random()}"))
    # Most matches are played out; in the others, seats keep dozing off or giving up.
    restless = random.choice([0.02, 0.02, 0.4])
    while not played.match.over:
        match, luck = played.match, random.random()
        humans = [each.seat for each in match.seats if each.in_play and not each.bot]
        if luck < restless / 10 and humans:
            played.send(random.choice(humans), Resign())
        elif luck < restless:
            played.time_out()
        else:
            seat = random.choice(
                [each.seat for each in match.seats if legal_moves(match, each.seat)]
            )
            played.send(seat, _some_move(match, seat, random))
    return played


def _fill_lobby(played, seats, random):
    while len(played.match.seats) < seats:
        host = played.match.host
        if random.random() < 0.2:
            played.send(host, AddBot())
        else:
            played.join(f"Guest {played.match.sittings}")
        leaver = random.choice(played.match.seats)
        humans = [each for each in played.match.seats if not each.bot]
        if random.random() < 0.3 and humans != [leaver]:
            if leaver.bot or random.random() < 0.5:
                played.send(host, RemoveSeat(leaver.seat))
            else:
                played.send(leaver.seat, Leave())


def _some_move(match, seat, random):
    """Bots move a match along, and blind choice makes the moves that no bot would."""
    bot = random.choice([None, *match.game.bots.values()])
    chosen = bot and bot(sight(match, seat), random)
    return chosen or random.choice(legal_moves(match, seat))
