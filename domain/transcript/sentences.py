"""One entry as sentences. It tells what it is given, so a masked entry gives nothing away."""

from collections.abc import Iterable
from typing import Any

from domain.match.entries import Entry, FullEntry
from domain.match.events import (
    InvitationDeclined,
    MatchCreated,
    MatchEnded,
    MatchStarted,
    Result,
    SeatLeft,
    SeatResigned,
    SeatsAwaited,
    SeatTaken,
    SeatTimedOut,
)
from domain.match.results import in_full
from domain.match.state import Match
from domain.rules import Event, Voice
from domain.transcript.names import names_of
from domain.transcript.plain import plain
from domain.values import Language, Text, Words, said
from domain.words import narrate

_CREATED = Words(es="Se abre una partida de {game}.", en="A match of {game} opens.")
_CREATED_WITH_CLOCK = Words(
    es="Se abre una partida de {game}, con {time} por jugada.",
    en="A match of {game} opens, with {time} for each move.",
)
_SAT = Words(es="{name} se sienta a la mesa.", en="{name} sits down.")
_LEFT = Words(es="{name} deja la mesa.", en="{name} leaves the table.")
_REMOVED = Words(es="El anfitrión saca de la mesa a {name}.", en="The host removes {name}.")
_BARRED = Words(es="El anfitrión expulsa a {name}.", en="The host bars {name}.")
_REMOVED_BY_OPERATOR = Words(es="El operador retira a {name}.", en="The operator removes {name}.")
_TAKEN_OUT = Words(es="El servidor retira a {name}.", en="The server takes {name} out.")
_BACKED_OUT = Words(es="{name} no va a jugar.", en="{name} will not play.")
_STARTED = Words(es="Empieza la partida.", en="The match starts.")
_AWAITED = Words(es="Se espera a {name}.", en="The match waits for {name}.")
_TIMED_OUT = Words(es="A {name} se le acaba el tiempo.", en="{name} runs out of time.")
_RESIGNED = Words(es="{name} se rinde.", en="{name} resigns.")
_WON = Words(es="{winners} gana la partida ({reason}).", en="{winners} wins the match ({reason}).")
_WON_TOGETHER = Words(
    es="{winners} ganan la partida ({reason}).", en="{winners} win the match ({reason})."
)
_DRAWN = Words(es="La partida acaba en empate ({reason}).", en="The match is a draw ({reason}).")
_LOST = Words(es="La partida se pierde ({reason}).", en="The match is lost ({reason}).")
_AND = Words(es=" y ", en=" and ")
_LAST_STANDING = Words(
    es="{winners} gana: no queda nadie más en juego.", en="{winners} wins: nobody else is left."
)
_GIVEN_UP = Words(
    es="La victoria es para {winners}, por abandono.",
    en="The match goes to {winners}, by resignation.",
)
_ABANDONED = Words(es="La partida se abandona ({reason}).", en="The match is abandoned ({reason}).")
_ABANDONMENTS = {
    "declined": Words(es="La invitación se rechaza.", en="The invitation is declined."),
    "unanswered": Words(
        es="La invitación caduca sin respuesta.", en="The invitation expires unanswered."
    ),
    "voided": Words(es="El operador anula la partida.", en="The operator voids the match."),
    "cancelled": Words("Se cancela la invitación.", "The invitation is called off."),
    "game_error": Words(
        es="La partida se abandona por un fallo del juego.",
        en="The match is abandoned: the game has a fault.",
    ),
    "unplayed": Words(
        es="La partida se abandona: nadie llegó a jugar.",
        en="The match is abandoned: nobody ever moved.",
    ),
    "restored": Words(
        es="La partida se abandona: el servidor volvió a una copia de seguridad.",
        en="The match is abandoned: the server went back to a backup.",
    ),
    "idle": Words(
        es="La partida se abandona por inactividad.", en="The match is abandoned: it was left idle."
    ),
    "too_long": Words(
        es="La partida se abandona por ser demasiado larga.",
        en="The match is abandoned: it went on too long.",
    ),
    "empty": Words(
        es="La partida se abandona: no queda nadie.", en="The match is abandoned: everyone left."
    ),
}


def tell(
    entry: Entry | FullEntry, before: Match | None, after: Match, language: Language
) -> list[str]:
    """The entry's lines, each `VERSION. Sentence`. `before` is `None` for the first entry."""
    # Whoever leaves has no seat afterwards.
    seats = before.seats if before and len(before.seats) > len(after.seats) else after.seats
    voice = Voice(language, names_of(seats, language), after.options)
    # Whose turn it is shows in the next move, so that is told only when nothing else is.
    happened = [event for event in entry.events if not isinstance(event, SeatsAwaited)]
    # The server takes a seat out with no timeout only at the operator's word.
    by_operator = entry.by == "server" and not isinstance(entry.events[0], SeatTimedOut)

    def told(events: Iterable[Event]) -> list[str]:
        return [line for event in events if (line := _sentence(event, after, voice, by_operator))]

    sentences = told(happened) or told(entry.events)
    return [f"{entry.version}. {plain(sentence)}" for sentence in sentences]


def _sentence(event: Event, match: Match, voice: Voice[Any], by_operator: bool) -> str | None:
    def say(words: Words, *seats: int, **facts: object) -> str:
        name = ", ".join(voice.names[seat] for seat in seats)
        return words.said_in(voice.language).format(name=name, **facts)

    match event:
        case MatchCreated(turn_seconds=seconds):
            words = _CREATED_WITH_CLOCK if seconds else _CREATED
            return say(words, game=match.game.name, time=_in_units(seconds or 0))
        case SeatTaken():
            return say(_SAT, event.seat)
        case SeatLeft() | SeatResigned() if by_operator:
            # Where the server cannot resign in a player's name, it does so in its own.
            return say(_TAKEN_OUT if match.settings.signed else _REMOVED_BY_OPERATOR, event.seat)
        case SeatLeft():
            return say(
                _BARRED if event.barred else _REMOVED if event.removed else _LEFT, event.seat
            )
        case InvitationDeclined():
            return None if event.seat is None else say(_BACKED_OUT, event.seat)
        case MatchStarted():
            return say(_STARTED)
        case SeatsAwaited():
            return say(_AWAITED, *event.seats)
        case SeatTimedOut():
            return say(_TIMED_OUT, event.seat)
        case SeatResigned():
            return say(_RESIGNED, event.seat)
        case MatchEnded(status="abandoned", result=Result(reason=reason)):
            return say(_ABANDONMENTS.get(reason, _ABANDONED), reason=reason)
        case MatchEnded():
            result = in_full(match, event.result)
            names = [voice.names[seat] for seat in result.winners or ()]
            ending = said(_ending(match, result), voice.language)
            most = [", ".join(names[:-1])] if names[1:] else []
            winners = _AND.said_in(voice.language).join(most + names[-1:])
            return ending.format(winners=winners, reason=result.reason.replace("_", " "))
        case _:
            return narrate(match.game, event, voice)


def _in_units(seconds: int) -> str:
    size, unit = next(
        each for each in ((3600, "h"), (60, "min"), (1, "s")) if not seconds % each[0]
    )
    return f"{seconds // size} {unit}"


def _ending(match: Match, result: Result) -> Text:
    reason, winners = result.reason, len(result.winners or ())
    if reason in match.game.endings:
        return match.game.endings[reason]
    if reason == "last_standing" and winners == 1:
        return _LAST_STANDING
    if reason in ("last_standing", "resignation") and winners:
        return _GIVEN_UP
    return (_DRAWN if result.draw else _LOST, _WON, _WON_TOGETHER)[min(winners, 2)]
