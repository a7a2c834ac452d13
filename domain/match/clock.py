"""What the server does to a match that nobody moves, and when."""

from domain.fairness.chance import Chance
from domain.instants import Instant, later
from domain.match.commands import Abandon, Resign
from domain.match.entries import Act
from domain.match.state import Match

LOBBY_IDLE_SECONDS = 2 * 60 * 60
PLAY_IDLE_SECONDS = 30 * 24 * 60 * 60
TIMEOUTS_TO_RESIGN = 3


def due_at(match: Match) -> Instant | None:
    if match.over:
        return None
    idle_seconds = LOBBY_IDLE_SECONDS if match.status == "lobby" else PLAY_IDLE_SECONDS
    return match.deadline or later(match.at, idle_seconds)


def due_act(match: Match, seed: bytes, at: Instant) -> Act | None:
    """The server's act at this time, or `None` while there is time left."""
    return draw_due_act(match, match.next_chance(seed), at)


def draw_due_act(match: Match, chance: Chance, at: Instant) -> Act | None:
    """`due_act` for an entry that is being decided: it takes that entry's first draws."""
    due = due_at(match)
    if due is None or at < due:
        return None
    if match.deadline is None:
        return Act(at, "server", None, Abandon())
    seat = match.awaiting[0]
    if match.timeouts[seat] + 1 >= TIMEOUTS_TO_RESIGN:
        return Act(at, "server", seat, Resign())
    return Act(at, "server", seat, match.game.timeout_move(match.game_state, seat, chance))
