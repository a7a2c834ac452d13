"""A match driven through the aggregate, with a clock that moves only when it is told to."""

from typing import NamedTuple

from domain.fairness.chain import commitment
from domain.installed import REGISTRY
from domain.instants import later
from domain.match import clock
from domain.match.commands import Create, Join, Player, Start
from domain.match.decide import create, decide, settle_options
from domain.match.entries import Act
from domain.match.views import legal_moves
from domain.refusals import IllegalMove, Refusal

PLAGA, CAZADOR = REGISTRY.latest("plaga"), REGISTRY.latest("cazador")
NOON = "2026-01-01T12:00:00.000Z"
SEED = bytes(32)


class Refused(NamedTuple):
    """`why` is the rule of an illegal move, and otherwise the code."""

    why: str
    detail: str


def player(name):
    return Player(f"id of {name}", name)


def opening(game, seed=SEED, **settings):
    usual = {
        "match_id": "match",
        "game": game.id,
        "rules_version": game.rules_version,
        "commitment": commitment(seed),
        "options": settle_options(game, {}),
        "creator": player("Ana"),
    }
    return Create(**usual | settings)


def lobby(*guests, game=PLAGA, **settings):
    """Ana hosts it."""
    played = Played(game, **settings)
    for name in guests:
        played.join(name)
    return played


def started(*guests, **settings):
    played = lobby(*guests, **settings)
    played.send(0, Start())
    return played


class Played:
    def __init__(self, game, seed=SEED, **settings):
        self.seed, self.now = seed, NOON
        self.steps = [create(game, seed, NOON, opening(game, seed, **settings))]

    @property
    def match(self):
        return self.steps[-1].match

    @property
    def log(self):
        return [step.entry for step in self.steps]

    @property
    def events(self):
        """Those of the latest entry."""
        return list(self.steps[-1].entry.events)

    @property
    def awaited(self):
        return self.match.awaiting[0]

    @property
    def a_move(self):
        return legal_moves(self.match, self.awaited)[-1]

    def wait(self, seconds):
        self.now = later(self.now, seconds)

    def act(self, act):
        self.steps.append(decide(self.match, self.seed, act))

    def send(self, seat, command):
        self.act(Act(self.now, _actor(self.match, seat), seat, command))

    def join(self, name, entropy=None):
        self.send(len(self.match.seats), Join(player(name), entropy))

    def move(self):
        self.send(self.awaited, self.a_move)

    def time_out(self):
        self.now = clock.due_at(self.match)
        self.act(clock.due_act(self.match, self.seed, self.now))

    def server(self, intent):
        """Makes the act that `intent` gives, as the writer would. Says whether there was one."""
        act = intent(self.match, self.now)
        if act:
            self.act(act)
        return bool(act)

    def refuses(self, seat, command, by=None):
        """Why, or `None` if the command would be accepted."""
        act = Act(self.now, by or _actor(self.match, seat), seat, command)
        refused = self._refusal(self.match, act)
        return refused and refused.why

    def refusal_at(self, match, seat, command):
        return self._refusal(match, Act(match.at, _actor(match, seat), seat, command))

    def _refusal(self, match, act):
        try:
            decide(match, self.seed, act)
        except IllegalMove as refusal:
            return Refused(refusal.rule, refusal.detail)
        except Refusal as refusal:
            return Refused(refusal.code, refusal.detail)
        return None


def _actor(match, seat):
    return (
        "bot"
        if seat is not None and seat < len(match.seats) and match.seats[seat].bot
        else "player"
    )
