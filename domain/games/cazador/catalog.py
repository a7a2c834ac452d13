"""What a client needs to draw the cards: ours, or those of any deck that a match brings."""

from collections.abc import Callable
from typing import TypeVar

from domain.games.cazador import help
from domain.games.cazador.deck import ANSWERS, CazadorDeck
from domain.games.cazador.options import BUILT_IN_DECK
from tapete import Language, Value, Words

T = TypeVar("T")


class CazadorCardHelp(Value, frozen=True):
    """A card in words. `functions` explains each of a ROMPEPELOTAS; a character has none."""

    id: str
    name: Words
    help: Words
    functions: tuple[Words, ...]


class CazadorCatalog(Value, frozen=True):
    """`deck` is the built-in deck, fit to send as `options.deck`, and `cards` explains it.

    `answers` gives the value that meets each attack. To explain another deck, fill in the
    `{placeholders}` of `templates`. A character takes `character`, with its values. A function
    takes the template named by its `effect` (`reroll_own` or `reroll_rival` for a reroll), with
    its `amount` and the name in `stats` of its `stat` (`all` if that is `null`). If it has a
    `nature`, the result is the `help` of `nature_own`, `nature_rival` or `nature_rescued`, by
    whom it acts on. If it has `phases`, that result is the `help` of `limited`, whose `phases`
    are their names in `phases`, joined by `or`. `rompepelotas` puts the `first` function and the
    `second` together.
    `natures` names those of the built-in deck; any other is shown as it was typed.
    """

    notice: Words
    deck: CazadorDeck
    cards: tuple[CazadorCardHelp, ...]
    answers: dict[str, str]
    stats: dict[str, Words]
    phases: dict[str, Words]
    templates: dict[str, Words]
    natures: dict[str, Words]


def explain(deck: CazadorDeck) -> tuple[CazadorCardHelp, ...]:
    """Every card of a deck. Its names are proper names, the same in both languages."""
    characters = [
        CazadorCardHelp(each.id, Words(each.name, each.name), _both(help.character_help, each), ())
        for each in deck.characters
    ]
    rompepelotas = [
        CazadorCardHelp(
            each.id,
            Words(each.name, each.name),
            _both(help.card_help, each),
            tuple(_both(help.function_help, function) for function in each.functions),
        )
        for each in deck.rompepelotas
    ]
    return (*characters, *rompepelotas)


def _both(say: Callable[[T, Language], str], subject: T) -> Words:
    return Words(say(subject, "es"), say(subject, "en"))


CATALOG = CazadorCatalog(
    notice=Words(
        "Este mazo es un invento de Tapete. No es el mazo impreso de CAZADOR.",
        "This deck is Tapete's own invention. It is not the printed CAZADOR deck.",
    ),
    deck=BUILT_IN_DECK,
    cards=explain(BUILT_IN_DECK),
    answers={str(attack): answer for attack, answer in ANSWERS.items()},
    stats=help.STAT_NAMES,
    phases=help.PHASE_NAMES,
    templates=help.TEMPLATES,
    natures=help.NATURE_NAMES,
)
