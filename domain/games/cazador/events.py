"""CAZADOR's facts, frozen by rules version 1. A list of two holds seat 0's item, then seat 1's."""

from typing import Annotated, Literal

from domain.games.cazador.deck import AttackStat, Effect, Phase, Stat
from domain.games.cazador.fighter import CazadorFighter
from tapete import Event, secret

RollCause = Literal["attack", "defend", "boost", "reroll"]


class CharactersDealt(Event, frozen=True, tag="cazador.characters_dealt"):
    """The characters were shuffled into two face-down piles; `order` lists each from its top.

    Lays the `table`, with a seat for each count in `piles`, which is that seat's `pile`. All else
    starts as 0, empty or `null`; `hand` is empty for a seat and `null` for a spectator.
    """

    piles: tuple[int, ...]
    order: Annotated[tuple[tuple[str, ...], ...] | None, secret()]


class RompepelotasShuffled(Event, frozen=True, tag="cazador.rompepelotas_shuffled"):
    """The ROMPEPELOTAS became a face-down deck: all of them at the start, later the discards.

    Sets `rompepelotas_deck` and empties `discards`. `order` lists the deck from its top.
    """

    rompepelotas_deck: int
    order: Annotated[tuple[str, ...] | None, secret()]


class InitiativeRolled(Event, frozen=True, tag="cazador.initiative_rolled"):
    """Each seat rolled one of `dice`, to see who attacks first. Changes nothing in the view.

    `winner` is `null` on a tie, which is rolled again.
    """

    dice: tuple[int, ...]
    winner: int | None


class DuelStarted(Event, frozen=True, tag="cazador.duel_started"):
    """Both seats turned up a fighter.

    Sets `attacker` and `phase`, and each seat's `fighter` and `pile` from `fighters` and `piles`.
    """

    attacker: int
    phase: Phase
    fighters: tuple[CazadorFighter, ...]
    piles: tuple[int, ...]


class AttackChosen(Event, frozen=True, tag="cazador.attack_chosen"):
    """The attacker chose `stat`, which the defender meets with `answer`. Sets `stat`."""

    seat: int
    stat: AttackStat
    answer: Stat


class DiceRolled(Event, frozen=True, tag="cazador.dice_rolled"):
    """A seat rolled the dice in `rolled` for its `stat`. Sets that seat's `dice`.

    `dice` is all that it now has: `rolled`, after the earlier dice if the `cause` is a `boost`.
    `power` is the highest of them.
    """

    seat: int
    cause: RollCause
    stat: Stat
    rolled: tuple[int, ...]
    dice: tuple[int, ...]
    power: int


class PhaseOpened(Event, frozen=True, tag="cazador.phase_opened"):
    """The duel waits for `seats`, one at a time and in that order. Sets `phase`.

    `respond` opens afresh after each card used in it, while anyone still holds one.
    """

    phase: Phase
    seats: tuple[int, ...]


class ResponsePassed(Event, frozen=True, tag="cazador.response_passed"):
    """A seat let the dice stand. Changes nothing in the view."""

    seat: int


class RompepelotasUsed(Event, frozen=True, tag="cazador.rompepelotas_used"):
    """A seat spent `card` on one `function`. The events that follow say what its `effect` did.

    Adds `card` to the end of `discards`, and sets that seat's `cards`. In that seat's own view,
    takes `card` out of `hand`.
    """

    seat: int
    card: str
    function: int
    effect: Effect
    cards: int


class FighterBoosted(Event, frozen=True, tag="cazador.fighter_boosted"):
    """A fighter rose by up to `amount` in `stat`, or in all five values if that is `null`.

    Sets the `fighter` of `seat`.
    """

    seat: int
    stat: Stat | None
    amount: int
    fighter: CazadorFighter


class FighterWeakened(Event, frozen=True, tag="cazador.fighter_weakened"):
    """A fighter fell by up to `amount` in `stat`, or in all five values if that is `null`.

    Sets the `fighter` of `seat`, which is the seat that suffers it.
    """

    seat: int
    stat: Stat | None
    amount: int
    fighter: CazadorFighter


class DiceLost(Event, frozen=True, tag="cazador.dice_lost"):
    """A weakened fighter `lost` its last dice. Sets that seat's `dice`, whose best is `power`."""

    seat: int
    lost: tuple[int, ...]
    dice: tuple[int, ...]
    power: int


class CharacterRescued(Event, frozen=True, tag="cazador.character_rescued"):
    """A defeated character went under a seat's pile.

    Takes `character` out of `defeated`, and sets that seat's `pile`.
    """

    seat: int
    character: str
    pile: int


class FighterSubstituted(Event, frozen=True, tag="cazador.fighter_substituted"):
    """The `withdrawn` character went under its pile, and the top card took over.

    Sets that seat's `fighter`. Its `pile` keeps its size.
    """

    seat: int
    withdrawn: str
    fighter: CazadorFighter


class DuelSettled(Event, frozen=True, tag="cazador.duel_settled"):
    """The duel between `characters` ended. Whoever was not `defeated` went under its own pile.

    Adds `defeated`, unless it is `null`, to the end of the table's `defeated`. Sets each seat's
    `pile` and `defeats` from `piles` and `defeats`, empties its `dice`, and sets its `fighter` to
    `null`, as it does `attacker`, `phase` and `stat`.

    The `outcome` is `win`, `knockout` (a win that ends the match), `tie` or `truce`. The last two
    have no `winner`, and a truce has no `powers`.
    """

    outcome: Literal["win", "knockout", "tie", "truce"]
    characters: tuple[str, ...]
    powers: tuple[int, ...] | None
    winner: int | None
    defeated: str | None
    piles: tuple[int, ...]
    defeats: tuple[int, ...]


class RompepelotasDrawn(Event, frozen=True, tag="cazador.rompepelotas_drawn"):
    """A seat earned the top ROMPEPELOTAS with a second defeat.

    Sets `rompepelotas_deck` and that seat's `cards`. In that seat's own view, sets `hand`.
    """

    seat: int
    card: Annotated[str | None, secret("seat")]
    hand: Annotated[tuple[str, ...] | None, secret("seat")]
    cards: int
    rompepelotas_deck: int


CazadorEvent = (
    CharactersDealt
    | RompepelotasShuffled
    | InitiativeRolled
    | DuelStarted
    | AttackChosen
    | DiceRolled
    | PhaseOpened
    | ResponsePassed
    | RompepelotasUsed
    | FighterBoosted
    | FighterWeakened
    | DiceLost
    | CharacterRescued
    | FighterSubstituted
    | DuelSettled
    | RompepelotasDrawn
)
