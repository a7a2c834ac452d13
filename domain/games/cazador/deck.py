"""A deck is data: the same shape in a file, in `options.deck` and in the first entry."""

from typing import Annotated, Literal, get_args

from tapete import UNSET, Meta, UnsetType, Value

LOWEST, HIGHEST = 1, 6
LONGEST_NAME = 64
MOST_CHARACTERS, MOST_ROMPEPELOTAS = 200, 64

Stat = Literal["pina", "aguante", "puteada", "calentura", "coma_alcoholico"]
AttackStat = Literal["pina", "puteada", "coma_alcoholico"]
Phase = Literal["attack", "defend", "respond"]
Effect = Literal["boost", "weaken", "reroll", "rescue", "substitute", "truce"]
Target = Literal["own", "rival", "rescued"]

STATS: tuple[Stat, ...] = get_args(Stat)
PHASES: tuple[Phase, ...] = get_args(Phase)
EFFECTS: tuple[Effect, ...] = get_args(Effect)
ANSWERS: dict[AttackStat, Stat] = {
    "pina": "aguante",
    "puteada": "calentura",
    "coma_alcoholico": "coma_alcoholico",
}
ATTACKS = tuple(ANSWERS)

DeckId = Annotated[
    str,
    Meta(
        # A look-ahead instead of `$`, which in Python lets a trailing newline through.
        pattern=r"^[a-z0-9_]{1,40}(?![\s\S])",
        description="1 to 40 characters from a-z, 0-9 and _.",
        extra={"es": "de 1 a 40 caracteres entre a-z, 0-9 y _"},
    ),
]
DeckName = Annotated[
    str,
    Meta(
        min_length=1,
        description=f"1 to {LONGEST_NAME} characters after trimming, without control characters.",
        extra={"es": f"de 1 a {LONGEST_NAME} caracteres, sin caracteres de control"},
    ),
]
StatValue = Annotated[int, Meta(ge=LOWEST, le=HIGHEST)]
Amount = Annotated[int, Meta(ge=1, le=HIGHEST - LOWEST)]


class Printed(Value, frozen=True, forbid_unknown_fields=True):
    """A part of a deck. A misspelt field is refused, or it would silently change the card."""


class CardFunction(Printed, frozen=True, kw_only=True, tag_field="effect"):
    phases: Annotated[tuple[Phase, ...], Meta(min_length=1, max_length=len(PHASES))] | None = None
    # Never recorded as `null`: the decks of rules version 1 were hashed without it.
    nature: DeckName | UnsetType | None = UNSET

    @property
    def effect(self) -> Effect:
        return self.__struct_config__.tag  # type: ignore[return-value]

    @property
    def target(self) -> Target:
        """Whom it acts on, and so who must have its `nature`."""
        return "own"

    def works_in(self, phase: Phase | None) -> bool:
        return self.phases is None or phase in self.phases


class BoostFunction(CardFunction, frozen=True, tag="boost"):
    """Raises the user's fighter by `amount` in `stat`, or in all five values if that is `null`."""

    amount: Amount
    stat: Stat | None = None


class WeakenFunction(CardFunction, frozen=True, tag="weaken"):
    """Lowers the rival fighter by `amount` in `stat`, or in all five values if that is `null`."""

    amount: Amount
    stat: Stat | None = None

    @property
    def target(self) -> Target:
        return "rival"


class RerollFunction(CardFunction, frozen=True, tag="reroll"):
    """Rolls all the dice of one side again."""

    whose: Literal["own", "rival"]

    @property
    def target(self) -> Target:
        return self.whose


class RescueFunction(CardFunction, frozen=True, tag="rescue"):
    """Puts a defeated character under the user's pile."""

    @property
    def target(self) -> Target:
        return "rescued"


class SubstituteFunction(CardFunction, frozen=True, tag="substitute"):
    """Puts the user's fighter under its pile, and turns up the top card instead."""


class TruceFunction(CardFunction, frozen=True, tag="truce"):
    """Settles the duel at once as a tie."""


Function = (
    BoostFunction
    | WeakenFunction
    | RerollFunction
    | RescueFunction
    | SubstituteFunction
    | TruceFunction
)


class CazadorCharacter(Printed, frozen=True):
    """A character with its printed values. A function may ask for its `nature`."""

    id: DeckId
    name: DeckName
    nature: DeckName
    pina: StatValue
    aguante: StatValue
    puteada: StatValue
    calentura: StatValue
    coma_alcoholico: StatValue


class Rompepelotas(Printed, frozen=True):
    """A one-use card. Its holder picks one of its two `functions`.

    A function may be used in its `phases`, or in all three if that is `null`. With a `nature`, it
    may be used only on a character of that nature: the rival fighter for a `weaken` or a `reroll`
    of the rival's dice, the one brought back for a `rescue`, and otherwise the user's fighter.
    """

    id: DeckId
    name: DeckName
    functions: Annotated[
        tuple[Function, ...], Meta(extra_json_schema={"minItems": 2, "maxItems": 2})
    ]


class CazadorExpansion(Printed, frozen=True, omit_defaults=True):
    """Cards to add to the end of a deck's lists. It is the joined deck that must be valid."""

    name: DeckName
    characters: Annotated[tuple[CazadorCharacter, ...], Meta(max_length=MOST_CHARACTERS)] | None = (
        None
    )
    rompepelotas: Annotated[tuple[Rompepelotas, ...], Meta(max_length=MOST_ROMPEPELOTAS)] | None = (
        None
    )


class CazadorDeck(Printed, frozen=True):
    """An even number of characters, and the ROMPEPELOTAS. No id appears twice.

    The order of the lists is the catalogue order, from which both are shuffled.
    """

    name: DeckName
    characters: Annotated[
        tuple[CazadorCharacter, ...], Meta(min_length=2, max_length=MOST_CHARACTERS)
    ]
    rompepelotas: Annotated[tuple[Rompepelotas, ...], Meta(max_length=MOST_ROMPEPELOTAS)]

    def character(self, character_id: str) -> CazadorCharacter:
        for character in self.characters:
            if character.id == character_id:
                return character
        raise KeyError(character_id)

    def card(self, card_id: str) -> Rompepelotas:
        for card in self.rompepelotas:
            if card.id == card_id:
                return card
        raise KeyError(card_id)

    def in_catalogue_order(self, *card_ids: str) -> tuple[str, ...]:
        return tuple([card.id for card in self.rompepelotas if card.id in card_ids])
