"""What the server does to a match that nobody moves, and when."""

from domain.fairness.chance import Chance
from domain.instants import Instant, later
from domain.match import waits
from domain.match.commands import Abandon, Resign, Start
from domain.match.entries import Act
from domain.match.faults import asking_the_game
from domain.match.state import TIMEOUTS_TO_RESIGN, Match

LOBBY_IDLE_SECONDS = 2 * 60 * 60
INVITATION_SECONDS = 24 * 60 * 60
PLAY_IDLE_SECONDS = 30 * 24 * 60 * 60


def due_at(match: Match) -> Instant | None:
    if match.over:
        return None
    if match.status == "playing":
        return match.deadline or later(match.at, PLAY_IDLE_SECONDS)
    seconds = match.settings.lobby_seconds or LOBBY_IDLE_SECONDS
    if not match.invite:
        return later(match.at, seconds)
    return later(match.created_at, seconds) if match.invited else match.at


def start_act(match: Match, at: Instant) -> Act | None:
    """The start of an invitation that all have joined.

    It is an entry of its own, since a `join` may be erased and the deal must stay provable.
    """
    ready = match.status == "lobby" and match.invite and not match.invited
    return Act(at, "server", None, Start()) if ready else None


def due_act(match: Match, seed: bytes, at: Instant) -> Act | None:
    """The server's act at this time, or `None` while there is time left."""
    return draw_due_act(match, match.next_chance(seed), at)


def draw_due_act(match: Match, chance: Chance, at: Instant) -> Act | None:
    """`due_act` for an entry that is being decided: it takes that entry's first draws."""
    due = due_at(match)
    if due is None or at < due:
        return None
    if match.deadline is None:
        return start_act(match, at) or Act(at, "server", None, Abandon())
    seat = waits.first_late(match, at)
    if not match.window and match.timeouts[seat] + 1 >= TIMEOUTS_TO_RESIGN:
        return Act(at, "server", seat, Resign())
    with asking_the_game(match):
        return Act(at, "server", seat, match.game.move_on_timeout(match.game_state, seat, chance))
