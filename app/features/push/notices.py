"""What a device is sent. It is made from a summary, which holds no card."""

import regex

from domain.match.erasure import is_erased
from domain.match.views import Summary
from domain.values import Language, Value

_TITLES = {
    "invited": {"en": "You are invited to play", "es": "Te invitan a jugar"},
    "match_started": {"en": "Your match has started", "es": "Empezó tu partida"},
    "turn_waiting": {"en": "Your turn", "es": "Te toca"},
    "deadline_near": {"en": "Your time is running out", "es": "Se te acaba el tiempo"},
}
_WITH = {"en": "with", "es": "con"}
# A name must not turn the sentence round, or break it.
_UNRULY = regex.compile(r"[\p{Bidi_Control}\p{Zl}\p{Zp}]")
_MOST_NAMED = 5


class Notice(Value, frozen=True):
    type: str
    match_id: str
    title: str
    body: str


def notice(kind: str, match: Summary, game_name: str, player_id: str, lang: Language) -> Notice:
    rivals = (it for it in match.seats if it.player_id != player_id and not is_erased(it.player_id))
    others = [_UNRULY.sub("", seat.name) for seat in rivals]
    names = ", ".join(others[:_MOST_NAMED] + ["…"] * (len(others) > _MOST_NAMED))
    body = f"{game_name} {_WITH[lang]} {names}" if others else game_name
    return Notice(kind, match.id, _TITLES[kind][lang], body)


def still_holds(kind: str, match: Summary, player_id: str) -> bool:
    mine = {seat.seat for seat in match.seats if seat.player_id == player_id}
    if kind == "invited":
        return match.status == "lobby" and not mine
    return match.status == "playing" and (kind == "match_started" or bool(mine & {*match.awaiting}))
