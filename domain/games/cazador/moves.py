"""What a seat may ask for, and the ways in which it may be refused."""

from typing import Annotated

from domain.games.cazador.deck import AttackStat
from tapete import Meta, Move, Rule, ShortText


class Attack(Move, frozen=True, tag="cazador.attack"):
    """The attacker, in the `attack` phase, picks a value and rolls that many dice."""

    stat: AttackStat


class Defend(Move, frozen=True, tag="cazador.defend"):
    """The defender, in the `defend` phase, rolls its dice."""


class PassResponse(Move, frozen=True, tag="cazador.pass"):
    """The seat awaited in the `respond` phase lets the dice stand."""


class UseRompepelotas(Move, frozen=True, tag="cazador.use"):
    """Spends a held `card` on its `function` 0 or 1, even while the other seat is awaited.

    `character` names the defeated character for a `rescue`, and is `null` for any other effect.
    """

    card: ShortText
    function: Annotated[int, Meta(ge=0, le=1)]
    character: ShortText | None = None


CazadorMove = Attack | Defend | PassResponse | UseRompepelotas


class CazadorRule(Rule):
    WRONG_PHASE = (
        "wrong_phase",
        "That move belongs to another phase: attack in `attack`, defend in `defend`, "
        "and pass in `respond`.",
        "Esa jugada es de otra fase: ataca en `attack`, defiende en `defend` y pasa en `respond`.",
    )
    CARD_NOT_IN_HAND = ("card_not_in_hand", "You do not hold that card.", "No tienes esa carta.")
    FUNCTION_OUT_OF_PHASE = (
        "function_out_of_phase",
        "That function cannot be used in this phase. Its `phases` says when it can.",
        "Esa función no se puede usar en esta fase. Su `phases` dice cuándo.",
    )
    CHARACTER_REQUIRED = (
        "character_required",
        "A rescue needs `character`: whom to bring back.",
        "Un rescate necesita `character`: a quién traer de vuelta.",
    )
    CHARACTER_NOT_ALLOWED = (
        "character_not_allowed",
        "Only a rescue takes `character`.",
        "Solo un rescate lleva `character`.",
    )
    CHARACTER_NOT_DEFEATED = (
        "character_not_defeated",
        "Only a character in the pile of the defeated can be rescued.",
        "Solo se puede rescatar a un personaje derrotado.",
    )
    WRONG_NATURE = (
        "wrong_nature",
        "That function works only on a character of its `nature`, and this one has another.",
        "Esa función solo sirve con un personaje de su naturaleza (`nature`), y este tiene otra.",
    )
    NOT_ROLLED = (
        "not_rolled",
        "That side has not rolled yet, so there is nothing to roll again.",
        "Ese lado aún no ha tirado, así que no hay nada que volver a tirar.",
    )
    ALREADY_ROLLED = (
        "already_rolled",
        "A fighter that has rolled cannot be substituted.",
        "No se puede sustituir a un luchador que ya ha tirado.",
    )
    PILE_EMPTY = (
        "pile_empty",
        "Your pile is empty, so nobody can take over from your fighter.",
        "Tu pila está vacía, así que nadie puede relevar a tu luchador.",
    )
