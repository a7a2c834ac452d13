"""What the server does out of turn: at the operator's word, after a restore, or for a broken game.

Each is recorded with its `cause`, in a log of any version, so it never passes for a player's act.
"""

from typing import Literal, get_args

from msgspec.structs import replace

from domain.instants import Instant
from domain.match.commands import Abandon, Leave, Resign
from domain.match.entries import Act
from domain.match.invitations import decline_act
from domain.match.state import Match
from domain.rules import Command

# What any match that is not over can be abandoned for.
Cause = Literal["voided", "game_error", "restored"]


def abandon_act(cause: Cause, match: Match, at: Instant) -> Act | None:
    return None if match.over else Act(at, "server", None, Abandon(cause))


def without_game(act: Act) -> Act:
    """The same abandonment, for a game that cannot even be asked to stop."""
    return replace(act, command=replace(act.command, without_game=True))


def cancel_act(match: Match, at: Instant) -> Act | None:
    """Calls off an invitation that the server made, as when its tournament is cancelled."""
    ours = match.status == "lobby" and match.invite and match.creator_id is None
    return Act(at, "server", None, Abandon("cancelled")) if ours else None


def withdrawal_act(player_id: str, match: Match, at: Instant, *, by_operator: bool) -> Act | None:
    """Takes one of a player's seats out, or declines for it. Ask again until there is no act."""
    if match.over:
        return None
    held = [seat for seat in match.seats_of(player_id) if match.seats[seat].in_play]
    if held and by_operator:
        return Act(at, "server", held[0], Resign("removed"))
    if held and match.settings.signed and match.status == "playing":
        # The server cannot sign for the player, so it resigns in its own name.
        return Act(at, "server", held[0], Resign("withdrawn"))
    if held:
        return Act(at, "player", held[0], Leave() if match.status == "lobby" else Resign())
    if player_id not in match.invited:
        return None
    if by_operator:
        return Act(at, "server", None, Abandon("removed", match.invite.index(player_id)))
    return decline_act(match, player_id, at)


def has_cause(command: Command) -> bool:
    return isinstance(command, (Abandon, Resign)) and isinstance(command.cause, str)


def allows(match: Match, act: Act) -> bool:
    """Whether an act with a cause is one of those above."""
    endings = [each for cause in get_args(Cause) if (each := abandon_act(cause, match, act.at))]
    if act in (*endings, *map(without_game, endings), cancel_act(match, act.at)):
        return True
    players = [*(seat.player_id for seat in match.seats if seat.player_id), *match.invited]
    return any(
        act == withdrawal_act(each, match, act.at, by_operator=by_operator)
        for each in players
        for by_operator in (True, False)
    )
