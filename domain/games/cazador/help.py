"""Help for any deck's cards, filled in from templates that the catalogue publishes too."""

from domain.games.cazador.deck import (
    STATS,
    BoostFunction,
    CazadorCharacter,
    Function,
    RerollFunction,
    Rompepelotas,
    Stat,
    WeakenFunction,
)
from domain.games.cazador.natures import nature_key
from tapete import Language, Words

STAT_NAMES = {
    "pina": Words("PIÑA", "PUNCH"),
    "aguante": Words("AGUANTE", "STAMINA"),
    "puteada": Words("PUTEADA", "CURSING"),
    "calentura": Words("CALENTURA", "TEMPER"),
    "coma_alcoholico": Words("COMA ALCOHÓLICO", "BOOZE"),
    "all": Words("sus cinco valores", "all five values"),
}

NATURE_NAMES = {
    "humano": Words("humano", "human"),
    "superhumano": Words("superhumano", "superhuman"),
    "deidad": Words("deidad", "deity"),
    "demonio": Words("demonio", "demon"),
}

PHASE_NAMES = {
    "attack": Words("antes de la primera tirada", "before the first roll"),
    "defend": Words("entre las dos tiradas", "between the two rolls"),
    "respond": Words("tras las dos tiradas", "after both rolls"),
}

TEMPLATES = {
    "character": Words(
        "Ataca con PIÑA {pina} o PUTEADA {puteada}, y las resiste con AGUANTE {aguante} y "
        "CALENTURA {calentura}. Su COMA ALCOHÓLICO {coma_alcoholico} sirve para atacar y resistir.",
        "Attacks with PUNCH {pina} or CURSING {puteada}, and meets them with STAMINA {aguante} and "
        "TEMPER {calentura}. Its BOOZE {coma_alcoholico} both attacks and defends.",
    ),
    "boost": Words(
        "Tu luchador suma {amount} en {stat}, hasta 6. Si ya tiró, tira los dados que gana.",
        "Your fighter gains {amount} in {stat}, up to 6. If it has rolled, it rolls the new dice.",
    ),
    "weaken": Words(
        "El luchador rival resta {amount} en {stat}, hasta 1. "
        "Si ya tiró, pierde los últimos dados que le sobren.",
        "The rival fighter loses {amount} in {stat}, down to 1. "
        "If it has rolled, its last dice go to match.",
    ),
    "reroll_own": Words(
        "Si ya tiraste, vuelves a tirar todos tus dados.",
        "Once you have rolled, roll all your dice again.",
    ),
    "reroll_rival": Words(
        "Si tu rival ya tiró, vuelve a tirar todos sus dados.",
        "Once your rival has rolled, all those dice are rolled again.",
    ),
    "rescue": Words(
        "Elige un personaje derrotado y ponlo debajo de tu pila.",
        "Put any defeated character under your pile.",
    ),
    "substitute": Words(
        "Si todavía no tiraste, tu luchador va debajo de tu pila y entra el de arriba.",
        "If you have not rolled, your fighter goes under your pile and the top card takes over.",
    ),
    "truce": Words("El duelo termina ya mismo en empate.", "The duel ends at once in a tie."),
    "nature_own": Words(
        "{help} Solo si tu luchador es de naturaleza «{nature}».",
        "{help} Only if your fighter's nature is “{nature}”.",
    ),
    "nature_rival": Words(
        "{help} Solo si el luchador rival es de naturaleza «{nature}».",
        "{help} Only if the rival fighter's nature is “{nature}”.",
    ),
    "nature_rescued": Words(
        "{help} Solo si ese personaje es de naturaleza «{nature}».",
        "{help} Only if that character's nature is “{nature}”.",
    ),
    "limited": Words("{help} Solo {phases}.", "{help} Only {phases}."),
    "or": Words(" o ", " or "),
    "rompepelotas": Words("{first} O bien: {second}", "{first} Or: {second}"),
}


def character_help(character: CazadorCharacter, language: Language) -> str:
    return _fill("character", language, **{stat: getattr(character, stat) for stat in STATS})


def card_help(card: Rompepelotas, language: Language) -> str:
    first, second = (function_help(function, language) for function in card.functions)
    return _fill("rompepelotas", language, first=first, second=second)


def function_help(function: Function, language: Language) -> str:
    match function:
        case BoostFunction() | WeakenFunction():
            stat = stat_name(function.stat, language)
            text = _fill(function.effect, language, amount=function.amount, stat=stat)
        case RerollFunction():
            text = _fill(f"reroll_{function.whose}", language)
        case _:
            text = _fill(function.effect, language)
    if function.nature:
        nature = nature_name(function.nature, language)
        text = _fill(f"nature_{function.target}", language, help=text, nature=nature)
    if function.phases is None:
        return text
    names = [PHASE_NAMES[phase].said_in(language) for phase in function.phases]
    return _fill("limited", language, help=text, phases=_fill("or", language).join(names))


def stat_name(stat: Stat | None, language: Language) -> str:
    return STAT_NAMES[stat or "all"].said_in(language)


def nature_name(nature: str, language: Language) -> str:
    known = NATURE_NAMES.get(nature_key(nature))
    return known.said_in(language) if known else nature


def _fill(template: str, language: Language, **values: object) -> str:
    return TEMPLATES[template].said_in(language).format(**values)
