"""The two bots. Gains are counted in characters: a duel won is 1, and a duel lost is -1."""

from random import Random
from statistics import fmean

from domain.games.cazador.deck import (
    ANSWERS,
    STATS,
    BoostFunction,
    Function,
    RerollFunction,
    RescueFunction,
    SubstituteFunction,
    WeakenFunction,
)
from domain.games.cazador.fighter import CazadorFighter, as_printed
from domain.games.cazador.legality import target_seat
from domain.games.cazador.moves import Attack, CazadorMove, UseRompepelotas
from domain.games.cazador.odds import Roll, best_attack, odds
from domain.games.cazador.options import CazadorOptions, deck_of
from domain.games.cazador.state import in_duel, rival
from domain.games.cazador.view import CazadorTable
from tapete import Sight, replace, with_item

CazadorSight = Sight[CazadorOptions, CazadorTable, CazadorMove]

# What a lone card is expected to gain if it is kept for a later duel.
_WORTH_KEEPING = 0.6


def easy(sight: CazadorSight, random: Random) -> CazadorMove | None:
    return random.choice(sight.legal_moves) if sight.awaited else None


def hard(sight: CazadorSight, random: Random) -> CazadorMove | None:
    if use := _use_worth_its_card(sight):
        return use
    if not sight.awaited:
        return None
    if sight.table.phase == "attack":
        return Attack(best_attack(*_fighters(sight.table, sight.you)))
    return next(move for move in sight.legal_moves if not isinstance(move, UseRompepelotas))


def _use_worth_its_card(sight: CazadorSight) -> UseRompepelotas | None:
    uses = [move for move in sight.legal_moves if isinstance(move, UseRompepelotas)]
    if not uses:
        return None
    deck = deck_of(sight.options)
    # Of two uses that gain the same, the first is made: keep the card that needs no nature.
    uses.sort(key=lambda use: sum(not each.nature for each in deck.card(use.card).functions))
    # Uses that do the same gain the same, and a large hand may hold dozens of them.
    distinct: dict[object, UseRompepelotas] = {}
    for use in uses:
        distinct.setdefault((deck.card(use.card).functions[use.function], use.character), use)
    gain, use = max(
        ((_gain(sight, use), use) for use in distinct.values()), key=lambda pair: pair[0]
    )
    mine = sight.table.seats[sight.you]
    # With its last fighter on the table, there may be no later duel to keep a card for.
    return use if gain > (_WORTH_KEEPING / mine.cards if mine.pile else 0) else None


def _gain(sight: CazadorSight, use: UseRompepelotas) -> float:
    deck, table, me = deck_of(sight.options), sight.table, sight.you
    function = deck.card(use.card).functions[use.function]
    if isinstance(function, RescueFunction):
        rescued = deck.character(in_duel(use.character))
        return 1 + sum(getattr(rescued, stat) for stat in STATS) / 1000  # the strongest first
    if _can_wait(sight, function):
        return 0
    return _edge_after(sight, function) - _edge(table, me)


def _can_wait(sight: CazadorSight, function: Function) -> bool:
    """A holder is always asked again, and by then the dice may have made the card needless."""
    table = sight.table
    asked_to_defend = table.phase == "attack" and table.attacker != sight.you
    if asked_to_defend and function.works_in("defend"):
        return True
    if isinstance(function, SubstituteFunction):
        return False
    return table.phase != "respond" and function.works_in("respond")


def _edge_after(sight: CazadorSight, function: Function) -> float:
    table, me = sight.table, sight.you
    mine, theirs = _fighters(table, me)
    match function:
        case BoostFunction(amount, stat):
            return _edge(_with(table, me, fighter=mine.shifted(amount, stat)), me)
        case WeakenFunction(amount, stat):
            return _edge(_with(table, rival(me), fighter=theirs.shifted(-amount, stat)), me)
        case RerollFunction():
            return _edge(_with(table, target_seat(function, me), dice=()), me)
        case SubstituteFunction():
            seen = {mine.id, theirs.id, *table.defeated}
            unseen = [each for each in deck_of(sight.options).characters if each.id not in seen]
            return fmean(_edge(_with(table, me, fighter=as_printed(each)), me) for each in unseen)
        case _:
            return 0  # a truce


def _edge(table: CazadorTable, me: int) -> float:
    """How the duel stands for `me`, supposing the best attack if none is chosen yet."""
    attacker = in_duel(table.attacker)
    attacking, defending = _fighters(table, attacker)
    stat = table.stat or best_attack(attacking, defending)
    attack = _roll(table.seats[attacker].dice, attacking.value(stat))
    defence = _roll(table.seats[rival(attacker)].dice, defending.value(ANSWERS[stat]))
    return (odds(attack, defence) if me == attacker else odds(defence, attack)).edge


def _roll(dice: tuple[int, ...], value: int) -> Roll:
    kept = dice[:value]
    return Roll(value - len(kept), max(kept, default=0))


def _fighters(table: CazadorTable, first: int) -> tuple[CazadorFighter, CazadorFighter]:
    return in_duel(table.seats[first].fighter), in_duel(table.seats[rival(first)].fighter)


def _with(table: CazadorTable, seat: int, **changes: object) -> CazadorTable:
    return replace(table, seats=with_item(table.seats, seat, replace(table.seats[seat], **changes)))
