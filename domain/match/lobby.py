"""Taking and leaving seats, up to the start."""

from collections.abc import Sequence

from msgspec import UNSET, UnsetType

from domain.fairness.keys import is_weak
from domain.match import invitations, play
from domain.match.commands import Create, Join, LogRule, MatchRule, RemoveSeat, Start
from domain.match.events import MatchStarted, SeatLeft, SeatTaken
from domain.match.play import MatchDraft
from domain.match.state import Match, Seat
from domain.refusals import Code, IllegalMove, InvalidInput, Refusal
from domain.rules import BotLevel
from domain.values import Occupant, without_index


def seat_founders(draft: MatchDraft, create: Create) -> None:
    if create.seated is not False:
        first, *others = create.local_players or (create.creator.name,)
        player_id, key = create.creator.id, create.key
        _take_seat(draft, first, player_id=player_id, entropy=create.entropy, key=key)
        for name in others:
            _take_seat(draft, name, player_id=player_id, key=key)
    for level in create.bots:
        add_bot(draft, level)


def join(draft: MatchDraft, join: Join) -> None:
    if draft.state.settings.local or draft.state.seats_of(join.player.id):
        raise IllegalMove(LogRule.CANNOT_JOIN)
    if join.player.id in draft.state.barred:
        raise Refusal(Code.BARRED, "The host has barred you from this room.")
    if draft.state.invite:
        invitations.place_of(draft.state, join.player.id)
    if join.key and not takes_keys(draft.state):
        raise IllegalMove(LogRule.CANNOT_JOIN)
    player = join.player
    _take_seat(draft, player.name, player_id=player.id, entropy=join.entropy, key=join.key)


def takes_keys(match: Match) -> bool:
    return match.settings.match_version >= 3


def add_bot(draft: MatchDraft, level: BotLevel) -> None:
    taken = {seat.name for seat in draft.state.seats}
    names = (f"Bot {number}" for number in range(1, len(taken) + 2))
    _take_seat(draft, next(name for name in names if name not in taken), bot=level)


def remove(draft: MatchDraft, command: RemoveSeat) -> None:
    if command.seat >= len(draft.state.seats):
        raise IllegalMove(MatchRule.NO_SUCH_SEAT)
    if command.bar is not UNSET and draft.state.settings.match_version < 2:
        raise InvalidInput(
            "command.bar",
            "not known to a room opened by an earlier release",
            "desconocido en una sala abierta por una versión anterior",
        )
    vacate(draft, command.seat, removed=True, barred=bool(command.bar))


def vacate(draft: MatchDraft, seat: int, *, removed: bool, barred: bool = False) -> None:
    if draft.state.invite:
        invitations.decline(draft, seat=seat)
        return
    host = _first_human(without_index(draft.state.seats, seat))
    draft.emit(SeatLeft(seat, removed, host, barred or UNSET))
    if host is None:
        play.abandon(draft, "empty")


def start(draft: MatchDraft, command: Start) -> None:
    match = draft.state
    game, seated = match.game, len(match.seats)
    if seated not in game.seats:
        needed = next(count for count in game.seats if count > seated)
        raise Refusal(
            Code.NOT_ENOUGH_PLAYERS,
            f"{game.name} needs {needed} seats and has {seated}. Wait for a player, or add a bot.",
        )
    teams = tuple(game.teams(seated) or ()) or None
    order = invitations.order(match)
    if command.partner is not UNSET:
        order = _order_with_partner(match, teams, command.partner)
    if match.settings.match_version < 2:
        draft.emit(MatchStarted(command.entropy))
    else:
        draft.emit(MatchStarted(command.entropy, order, teams, match.lobby_digest))
    play.ask_game(draft, game.set_up)


def _order_with_partner(
    match: Match, teams: tuple[int, ...] | None, partner: int
) -> tuple[int, ...] | None:
    """The partner changes places with the first of the host's team. The host stays."""
    order, host = list(range(len(match.seats))), match.host or 0
    if partner not in order:
        raise IllegalMove(MatchRule.NO_SUCH_SEAT)
    mates = [seat for seat in order if teams and seat != host and teams[seat] == teams[host]]
    if partner == host or not mates or match.settings.match_version < 4:
        raise IllegalMove(MatchRule.NOT_A_PARTNER)
    if partner in mates:
        return None
    order[partner], order[mates[0]] = mates[0], partner
    return tuple(order)


def _take_seat(
    draft: MatchDraft,
    name: str,
    *,
    player_id: str | None = None,
    bot: BotLevel | None = None,
    entropy: str | None = None,
    key: str | UnsetType = UNSET,
) -> None:
    match = draft.state
    seat = len(match.seats)
    if seat >= match.game.max_seats:
        raise Refusal(Code.ROOM_FULL, f"All {match.game.max_seats} seats are taken.")
    if key and is_weak(key):
        raise InvalidInput(
            "key", "not one that anyone can sign for", "no una con la que cualquiera puede firmar"
        )
    if match.settings.signed and not (bot or key):
        raise InvalidInput(
            "key", "required, since the match is signed", "obligatorio en una partida con firmas"
        )
    host = seat if match.host is None and not match.invite else match.host
    draft.emit(SeatTaken(seat, Occupant(match.sittings), name, player_id, bot, host, entropy, key))


def _first_human(seats: Sequence[Seat]) -> int | None:
    return next((number for number, seat in enumerate(seats) if seat.bot is None), None)
