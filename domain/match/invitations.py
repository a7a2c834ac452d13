"""A lobby for chosen players. It has no host, starts when all have come, and ends if one won't."""

from domain.instants import Instant
from domain.match import play
from domain.match.commands import SERVER, Create, Decline, Leave
from domain.match.entries import Act
from domain.match.events import InvitationDeclined
from domain.match.play import MatchDraft
from domain.match.state import Match
from domain.refusals import Code, InvalidInput, Refusal
from domain.rules import AnyGame


def check_places(game: AnyGame, create: Create) -> None:
    """Refuses a match whose seats cannot be filled as asked, and names the field at fault."""
    seated = create.seated is not False
    if seated and create.creator == SERVER:
        raise InvalidInput(
            "seated", "false, since the server takes no seat", "false: el servidor no se sienta"
        )
    if not create.invite:
        if not seated:
            raise InvalidInput(
                "seated", "false only together with invite", "false solo junto con invite"
            )
        free = game.max_seats - len(create.local_players or (create.creator,))
        if len(create.bots) > free >= 0:
            raise InvalidInput(
                "bots",
                f"at most {free}, since {game.name} has no more seats",
                f"como mucho {free}: {game.name} no tiene más asientos",
            )
        return
    if create.local_players:
        raise InvalidInput("local_players", "not together with invite", "no junto con invite")
    if len(set(create.invite)) < len(create.invite):
        raise InvalidInput("invite", "each player only once", "cada jugador una sola vez")
    if create.creator.id in create.invite:
        raise InvalidInput("invite", "other players than yourself", "otros jugadores, no tú")
    if (count := seated + len(create.invite) + len(create.bots)) not in game.seats:
        counts = ", ".join(map(str, game.seats))
        raise InvalidInput(
            "invite",
            f"{game.name} is for {counts} seats, and this makes {count}",
            f"{game.name} es para {counts} asientos, y esto suma {count}",
        )


def place_of(match: Match, player_id: str) -> int:
    if player_id not in match.invite:
        raise Refusal(Code.NOT_INVITED, "You are not invited to this match.")
    return match.invite.index(player_id)


def decline_act(match: Match, player_id: str, at: Instant) -> Act:
    """For one who is invited, or already seated in an invitation."""
    if match.invite and (held := match.seats_of(player_id)):
        return Act(at, "player", held[0], Leave())
    return Act(at, "player", None, Decline(place_of(match, player_id)))


def decline(draft: MatchDraft, *, seat: int | None = None, invitee: int | None = None) -> None:
    draft.emit(InvitationDeclined(seat, invitee))
    play.abandon(draft, "declined")


def refuse_host_command(match: Match) -> None:
    if match.invite:
        raise Refusal(Code.NOT_HOST, "An invitation has no host: it starts when all have joined.")


def order(match: Match) -> tuple[int, ...] | None:
    """The creator, those invited and the bots, whoever came first."""
    if not match.invite:
        return None
    people = [match.creator_id, *match.invite] if match.creator_id else match.invite
    humans = [seat for player_id in people for seat in match.seats_of(player_id)]
    return (*humans, *(seat.seat for seat in match.seats if seat.bot))
