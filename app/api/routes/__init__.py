"""Every operation of the API, by the tag that the OpenAPI document files it under."""

from app.api.operations import Operation
from app.api.routes import (
    audits,
    commands,
    games,
    health,
    lists,
    lobbies,
    players,
    stream,
    views,
)

OPERATIONS: dict[str, tuple[Operation, ...]] = {
    "players": (players.create_player, players.get_me, players.rotate_token),
    "games": (games.list_games, games.get_game),
    "lobbies": (
        lobbies.create_match,
        lobbies.get_room,
        lobbies.join_room,
        lobbies.request_rematch,
        lobbies.get_rematch,
    ),
    "matches": (
        commands.send_command,
        views.get_match,
        views.get_log,
        views.get_transcript,
        stream.stream_match,
        stream.create_ticket,
        lists.list_my_matches,
        lists.list_public_matches,
    ),
    "audits": (audits.get_receipt, audits.get_export, audits.get_audit, audits.list_keys),
    "health": (health.get_health, health.get_readiness, health.get_metrics),
}
