"""One entry as sentences. It tells what it is given, so a masked entry gives nothing away."""

from typing import Any

from domain.match.entries import Entry, FullEntry
from domain.match.events import (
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
from domain.match.state import Match
from domain.rules import Event, Voice
from domain.transcript.names import names_of
from domain.transcript.plain import plain
from domain.values import Language, Words

_CREATED = Words(es="Se abre una partida de {game}.", en="A match of {game} opens.")
_CREATED_WITH_CLOCK = Words(
    es="Se abre una partida de {game}, con {seconds} s por jugada.",
    en="A match of {game} opens, with {seconds} s for each move.",
)
_SAT = Words(es="{name} se sienta a la mesa.", en="{name} sits down.")
_LEFT = Words(es="{name} deja la mesa.", en="{name} leaves the table.")
_REMOVED = Words(es="El anfitrión saca de la mesa a {name}.", en="The host removes {name}.")
_STARTED = Words(es="Empieza la partida.", en="The match starts.")
_AWAITED = Words(es="Se espera a {name}.", en="The match waits for {name}.")
_TIMED_OUT = Words(es="A {name} se le acaba el tiempo.", en="{name} runs out of time.")
_RESIGNED = Words(es="{name} se rinde.", en="{name} resigns.")
_WON = Words(es="{name} gana la partida ({reason}).", en="{name} wins the match ({reason}).")
_ABANDONED = Words(es="La partida se abandona ({reason}).", en="The match is abandoned ({reason}).")
_ENDINGS = {
    "harvest": Words(es="{name} cosecha y gana la partida.", en="{name} wins with a harvest."),
    "knockout": Words(es="{name} gana por nocaut.", en="{name} wins by knockout."),
    "last_standing": Words(
        es="{name} gana: no queda nadie más en juego.", en="{name} wins: nobody else is left."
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
    sentences = _told(happened, after, voice) or _told(list(entry.events), after, voice)
    return [f"{entry.version}. {plain(sentence)}" for sentence in sentences]


def _told(events: list[Event], match: Match, voice: Voice[Any]) -> list[str]:
    return [sentence for event in events if (sentence := _sentence(event, match, voice))]


def _sentence(event: Event, match: Match, voice: Voice[Any]) -> str | None:
    def say(words: Words, *seats: int, **facts: object) -> str:
        name = ", ".join(voice.names[seat] for seat in seats)
        return words.said_in(voice.language).format(name=name, **facts)

    match event:
        case MatchCreated(turn_seconds=seconds):
            words = _CREATED_WITH_CLOCK if seconds else _CREATED
            return say(words, game=match.game.name, seconds=seconds)
        case SeatTaken():
            return say(_SAT, event.seat)
        case SeatLeft():
            return say(_REMOVED if event.removed else _LEFT, event.seat)
        case MatchStarted():
            return say(_STARTED)
        case SeatsAwaited():
            return say(_AWAITED, *event.seats)
        case SeatTimedOut():
            return say(_TIMED_OUT, event.seat)
        case SeatResigned():
            return say(_RESIGNED, event.seat)
        case MatchEnded(result=Result(None, reason)):
            return say(_ENDINGS.get(reason, _ABANDONED), reason=reason)
        case MatchEnded(result=Result(int(winner), reason)):
            return say(_ENDINGS.get(reason, _WON), winner, reason=reason)
        case _:
            return match.game.narrate(event, voice)
