"""Every code that a refusal can have."""

from enum import StrEnum


class Code(StrEnum):
    """Each has its stable name, its HTTP status, what it means, and a `detail` in Spanish.

    They are in order of status.
    """

    status: int
    meaning: str
    spanish: str

    def __new__(cls, name: str, status: int = 0, meaning: str = "", spanish: str = "") -> "Code":
        code = str.__new__(cls, name)
        code._value_, code.status, code.meaning, code.spanish = name, status, meaning, spanish
        return code

    INVALID_REQUEST = (
        "invalid_request",
        400,
        "A body, query or header does not fit. `field` names the value at fault.",
        "El cuerpo, la consulta o una cabecera no son válidos.",
    )
    VERSION_AHEAD = (
        "version_ahead",
        400,
        "`after`, `version` or `Last-Event-ID` is past the latest version.",
        "Esa versión es posterior a la última.",
    )
    UNAUTHENTICATED = (
        "unauthenticated",
        401,
        "The token or ticket is missing, wrong or replaced.",
        "El token o el ticket falta, es incorrecto o fue reemplazado.",
    )
    NOT_YOUR_SEAT = (
        "not_your_seat",
        403,
        "You do not hold the seat that you named, or you need a seat.",
        "Ese asiento no es tuyo, o no tienes asiento en esta partida.",
    )
    NOT_HOST = (
        "not_host",
        403,
        "Only the host may give that command.",
        "Solo el anfitrión puede hacer eso.",
    )
    NOT_INVITED = (
        "not_invited",
        403,
        "Only those invited may join or decline this match.",
        "Solo los invitados pueden aceptar o rechazar esta partida.",
    )
    BAD_SIGNATURE = (
        "bad_signature",
        403,
        "The command's signature is wrong, or it has none and the match is `signed`.",
        "La firma no corresponde a esta orden, a este asiento o a esta versión.",
    )
    BARRED = (
        "barred",
        403,
        "The host has barred you from this room.",
        "El anfitrión te ha vetado en esta sala.",
    )
    NOT_ORGANISER = (
        "not_organiser",
        403,
        "Only the tournament's creator may do that.",
        "Solo quien creó el torneo puede hacer eso.",
    )
    OPERATOR_ONLY = (
        "operator_only",
        403,
        "This needs the operator's key, not a player's token.",
        "Hace falta la clave del operador, no el token de un jugador.",
    )
    BANNED = (
        "banned",
        403,
        "The operator has banned this player.",
        "El operador ha suspendido a este jugador.",
    )
    SIGNUP_CLOSED = (
        "signup_closed",
        403,
        "Only the operator can make players on this server.",
        "En este servidor solo el operador puede crear jugadores.",
    )
    FORBIDDEN = (
        "forbidden",
        403,
        "A guard that the operator has put before the routes refuses the request.",
        "Este servidor no permite esa petición.",
    )
    MATCH_NOT_FOUND = (
        "match_not_found",
        404,
        "No match has that id, or nobody has asked for the rematch yet.",
        "No existe esa partida, o nadie ha pedido aún la revancha.",
    )
    ROOM_NOT_FOUND = (
        "room_not_found",
        404,
        "No open lobby has that room code.",
        "Ninguna sala abierta tiene ese código.",
    )
    GAME_NOT_FOUND = (
        "game_not_found",
        404,
        "This server has no such game.",
        "Este servidor no tiene ese juego.",
    )
    PLAYER_NOT_FOUND = (
        "player_not_found",
        404,
        "No player has that id.",
        "Ningún jugador tiene ese id.",
    )
    CODE_NOT_FOUND = (
        "code_not_found",
        404,
        "The link or recovery code is wrong, used or expired.",
        "El código es incorrecto, ya se usó o ha caducado.",
    )
    TOURNAMENT_NOT_FOUND = (
        "tournament_not_found",
        404,
        "No tournament has that id.",
        "Ningún torneo tiene ese id.",
    )
    NOT_FOUND = (
        "not_found",
        404,
        "The path fits no route.",
        "No existe esa ruta, o lo que nombra. /docs enumera las rutas.",
    )
    METHOD_NOT_ALLOWED = (
        "method_not_allowed",
        405,
        "The route takes other methods, which `Allow` lists.",
        "Esta ruta admite otros métodos: mira `Allow`.",
    )
    REQUEST_TIMEOUT = (
        "request_timeout",
        408,
        "The request took too long to arrive, and had no effect.",
        "La petición tardó demasiado en llegar, y no tuvo efecto.",
    )
    VERSION_CONFLICT = (
        "version_conflict",
        409,
        "The match is not at `expected_version`. `version` says where it is.",
        "La partida está en otra versión. Léela otra vez.",
    )
    NOT_YOUR_TURN = (
        "not_your_turn",
        409,
        "The match is waiting for another seat.",
        "La partida espera a otro asiento.",
    )
    ROOM_FULL = ("room_full", 409, "Every seat is taken.", "Todos los asientos están ocupados.")
    NOT_ENOUGH_PLAYERS = (
        "not_enough_players",
        409,
        "The game needs more seats to start.",
        "El juego no puede empezar con este número de asientos.",
    )
    MATCH_NOT_STARTED = (
        "match_not_started",
        409,
        "The match is still in its lobby.",
        "La partida no ha empezado todavía.",
    )
    MATCH_ALREADY_STARTED = (
        "match_already_started",
        409,
        "The lobby has closed, and the match is in play.",
        "La partida ya ha empezado.",
    )
    MATCH_OVER = (
        "match_over",
        409,
        "The match is finished or abandoned.",
        "La partida ya ha terminado.",
    )
    MATCH_NOT_OVER = (
        "match_not_over",
        409,
        "This is to be had only once the match is over.",
        "Esto solo se puede pedir cuando la partida ha terminado.",
    )
    HISTORY_CHANGED = (
        "history_changed",
        409,
        "That version has another hash here, or is gone, as after a restore.",
        "Esa versión no es la que hay aquí. Lee la partida desde cero.",
    )
    CANNOT_INVITE = (
        "cannot_invite",
        409,
        "That player cannot be invited by you just now.",
        "Ahora mismo no puedes invitar a ese jugador.",
    )
    TOO_MANY_BLOCKS = (
        "too_many_blocks",
        409,
        "You have blocked as many players as you may. Unblock one first.",
        "Ya has bloqueado a todos los jugadores que puedes. Desbloquea antes a alguno.",
    )
    TOURNAMENT_FULL = (
        "tournament_full",
        409,
        "The tournament has all the entrants that it can take.",
        "El torneo no admite más participantes.",
    )
    TOURNAMENT_STARTED = (
        "tournament_started",
        409,
        "The tournament has started, and takes no more entrants.",
        "El torneo ya ha empezado.",
    )
    TOURNAMENT_OVER = (
        "tournament_over",
        409,
        "The tournament is finished or cancelled.",
        "El torneo ha terminado o fue cancelado.",
    )
    TOO_LARGE = (
        "too_large",
        413,
        "The body is over 256 KiB.",
        "El cuerpo supera el límite de 256 KiB.",
    )
    ILLEGAL_MOVE = (
        "illegal_move",
        422,
        "The command breaks the rule that `rule` names.",
        "Las reglas no permiten esa jugada.",
    )
    IDEMPOTENCY_KEY_REUSED = (
        "idempotency_key_reused",
        422,
        "That `Idempotency-Key` came with another body before.",
        "Esa `Idempotency-Key` ya se usó con otro cuerpo. Envía una nueva.",
    )
    RATE_LIMITED = (
        "rate_limited",
        429,
        "Too many requests of this kind. Wait for `Retry-After` seconds.",
        "Demasiadas peticiones. Espera los segundos de `Retry-After`.",
    )
    INTERNAL_ERROR = (
        "internal_error",
        500,
        "A fault in the server. Give its operator the `X-Request-Id`.",
        "El servidor ha fallado. Dale a su operador el `X-Request-Id`.",
    )
    UNAVAILABLE = (
        "unavailable",
        503,
        "The database is away, or the node is stopping or busy. Repeat with the same key.",
        "El servidor no puede atenderte ahora. Repite la petición en un momento.",
    )
