"""The rows that lists and clocks read. Each is a pure function of a match's state."""

from domain.instants import Instant
from domain.match.bots import awaits_bot
from domain.match.clock import due_at
from domain.match.state import Match
from domain.match.views import Summary, summary
from domain.values import Value


class SummaryRow(Value, frozen=True):
    """A row of `match_summaries`."""

    match_id: str
    game: str
    status: str
    public: bool
    version: int
    created_at: Instant
    due_at: Instant | None
    bot_awaited_at: Instant | None
    summary: Summary


class PlayerRow(Value, frozen=True):
    """A row of `player_matches`."""

    match_id: str
    player_id: str
    game: str
    status: str
    my_turn: bool
    seats: list[int]
    changed_at: Instant


def summary_row(match: Match) -> SummaryRow:
    return SummaryRow(
        match_id=match.id,
        game=match.game.id,
        status=match.status,
        public=match.settings.public,
        version=match.version,
        created_at=match.created_at,
        due_at=due_at(match),
        bot_awaited_at=match.at if awaits_bot(match) else None,
        summary=summary(match),
    )


def player_rows(match: Match) -> list[PlayerRow]:
    held: dict[str, list[int]] = {}
    for seat in match.seats:
        if seat.player_id:
            held.setdefault(seat.player_id, []).append(seat.seat)
    awaited = {match.seats[seat].player_id for seat in match.awaiting}
    match_id, game = match.id, match.game.id
    return [
        PlayerRow(match_id, player_id, game, match.status, player_id in awaited, seats, match.at)
        for player_id, seats in held.items()
    ]
