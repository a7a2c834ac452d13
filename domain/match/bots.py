"""Asks the seated bots for a move, showing each only what its seat may see."""

from random import Random
from typing import Any, cast

from domain.instants import Instant
from domain.match.entries import Act
from domain.match.faults import GameFault, asking_the_game
from domain.match.state import Match
from domain.match.views import offer_to
from domain.rules import BotLevel, Sight


def awaits_bot(match: Match) -> bool:
    return any(match.seats[seat].bot for seat in match.awaiting)


def is_for_people_first(match: Match) -> bool:
    """Or a bot's objection would close the window before a person had read the claim."""
    return bool(match.window) and not all(match.seats[seat].bot for seat in match.awaiting)


def bot_act(match: Match, at: Instant, random: Random) -> Act | None:
    """The move of the first bot that wants one. Those out of turn go first, or they never could."""
    bots = [seat for seat in match.seats if seat.bot]
    for seat in sorted(bots, key=lambda seat: seat.seat in match.awaiting):
        with asking_the_game(match):
            seen = sight(match, seat.seat)
            choose = match.game.bots[cast(BotLevel, seat.bot)]
            if seen.legal_moves and (move := choose(seen, random)):
                return Act(at, "bot", seat.seat, move)
        if seen.awaited:
            raise GameFault(match, f"the {seat.bot} bot is awaited, and chose no move")
    return None


def sight(match: Match, seat: int) -> Sight[Any, Any, Any]:
    offer, table = offer_to(match, seat), match.game.view(match.game_state, seat)
    in_play, forms = tuple(each.in_play for each in match.seats), tuple(offer.forms.values())
    return Sight(seat, seat in match.awaiting, in_play, offer.moves, table, match.options, forms)
