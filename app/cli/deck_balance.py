"""How fair a deck is: what follows from its numbers, and what simulated matches show."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import permutations
from math import ceil
from statistics import fmean

from app.cli.authoring.shares import Share, share
from domain.games.cazador.deck import (
    ATTACKS,
    EFFECTS,
    STATS,
    AttackStat,
    CazadorCharacter,
    CazadorDeck,
    Effect,
)
from domain.games.cazador.events import DuelSettled, DuelStarted
from domain.games.cazador.fighter import as_printed
from domain.games.cazador.natures import works_on
from domain.games.cazador.odds import best_attack
from domain.games.cazador.simulation import Playout
from domain.values import Value


class Spread(Value, frozen=True):
    least: int
    median: int
    mean: float
    p95: int
    most: int


class Record(Value, frozen=True):
    """A character's duels. A truce counts as a tie."""

    id: str
    usual_attack: AttackStat
    wins: int
    ties: int
    losses: int


class Domination(Value, frozen=True):
    """`better` is at least as good as `worse` in all five values."""

    better: str
    worse: str


class MissingNature(Value, frozen=True):
    """That `function` of the `card` can never be used, since no character has its `nature`."""

    card: str
    function: int
    nature: str


class Balance(Value, frozen=True):
    """`first_attacker_wins` leaves out the `unfinished` matches, and is `None` if all were."""

    matches: int
    unfinished: int
    duels: Spread
    moves: Spread
    first_attacker_wins: Share | None
    characters: tuple[Record, ...]
    usual_attacks: dict[AttackStat, int]
    dominations: tuple[Domination, ...]
    missing_effects: tuple[Effect, ...]
    missing_natures: tuple[MissingNature, ...]


def measure(deck: CazadorDeck, playouts: Iterable[Playout]) -> Balance:
    duels, moves, first_won = [], [], []
    results: Counter[tuple[str, str]] = Counter()
    for playout in playouts:
        settled = [event for event in playout.events if isinstance(event, DuelSettled)]
        results.update(result for duel in settled for result in _results(duel))
        duels.append(len(settled))
        moves.append(playout.moves)
        if playout.winner is not None:
            opening = next(event for event in playout.events if isinstance(event, DuelStarted))
            first_won.append(playout.winner == opening.attacker)
    records = tuple(_record(deck, character, results) for character in deck.characters)
    usual = [record.usual_attack for record in records]
    return Balance(
        matches=len(moves),
        unfinished=len(moves) - len(first_won),
        duels=_spread(duels),
        moves=_spread(moves),
        first_attacker_wins=share(sum(first_won), len(first_won)) if first_won else None,
        characters=records,
        usual_attacks={attack: usual.count(attack) for attack in ATTACKS},
        dominations=dominations(deck),
        missing_effects=missing_effects(deck),
        missing_natures=missing_natures(deck),
    )


def usual_attack(deck: CazadorDeck, character: CazadorCharacter) -> AttackStat:
    """The attack that has the best odds against the most of the other characters."""
    fighter = as_printed(character)
    rivals = [as_printed(other) for other in deck.characters if other.id != character.id]
    return max(ATTACKS, key=[best_attack(fighter, rival) for rival in rivals].count)


def dominations(deck: CazadorDeck) -> tuple[Domination, ...]:
    return tuple(
        Domination(better.id, worse.id)
        for better, worse in permutations(map(as_printed, deck.characters), 2)
        if all(better.value(stat) >= worse.value(stat) for stat in STATS)
    )


def missing_effects(deck: CazadorDeck) -> tuple[Effect, ...]:
    present = {function.effect for card in deck.rompepelotas for function in card.functions}
    return tuple(effect for effect in EFFECTS if effect not in present)


def missing_natures(deck: CazadorDeck) -> tuple[MissingNature, ...]:
    return tuple(
        MissingNature(card.id, index, function.nature)
        for card in deck.rompepelotas
        for index, function in enumerate(card.functions)
        if function.nature and not any(works_on(function, each) for each in deck.characters)
    )


def _results(duel: DuelSettled) -> list[tuple[str, str]]:
    if duel.defeated is None:
        return [(each, "ties") for each in duel.characters]
    return [(each, "losses" if each == duel.defeated else "wins") for each in duel.characters]


def _record(
    deck: CazadorDeck, character: CazadorCharacter, results: Counter[tuple[str, str]]
) -> Record:
    counts = {result: results[character.id, result] for result in ("wins", "ties", "losses")}
    return Record(character.id, usual_attack(deck, character), **counts)


def _spread(values: Sequence[int]) -> Spread:
    ranked = sorted(values)
    median, p95 = (ranked[ceil(len(ranked) * part) - 1] for part in (0.5, 0.95))
    return Spread(ranked[0], median, fmean(ranked), p95, ranked[-1])
