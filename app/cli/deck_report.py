"""A deck's balance, as lines for a person to read."""

from collections.abc import Iterator, Sequence

from app.cli.deck_balance import Balance, Spread
from domain.games.cazador.deck import STATS, CazadorDeck
from domain.games.cazador.help import function_help
from domain.match.play import MOST_ENTRIES
from domain.values import Language

_DOMINATIONS_SHOWN = 10


def report(
    deck: CazadorDeck, expansions: Sequence[str], balance: Balance, seed: int, language: Language
) -> Iterator[str]:
    size = f"{len(deck.characters)} characters and {len(deck.rompepelotas)} ROMPEPELOTAS"
    yield f"{' + '.join([deck.name, *expansions])}: a valid deck of {size}."
    for section in (
        _matches(balance, seed),
        _characters(deck, balance),
        _variety(deck, balance),
        _rompepelotas(deck, language),
    ):
        if lines := list(section):
            yield from ("", *lines)


def _matches(balance: Balance, seed: int) -> Iterator[str]:
    yield f"Matches between hard bots: {balance.matches:,} (seed {seed})"
    yield f"  Duels in a match: {_spread(balance.duels)}"
    yield f"  Moves in a match: {_spread(balance.moves)}"
    if won := balance.first_attacker_wins:
        yield f"  The first attacker wins {won.rate:.1%} (95%: {won.low:.1%} to {won.high:.1%})"
    if balance.unfinished:
        yield f"  Unfinished after {MOST_ENTRIES:,} moves: {balance.unfinished:,}"


def _spread(spread: Spread) -> str:
    return (
        f"median {spread.median}, mean {spread.mean:.1f}, 95th percentile {spread.p95}, "
        f"range {spread.least} to {spread.most}"
    )


def _characters(deck: CazadorDeck, balance: Balance) -> Iterator[str]:
    # Names come last: no two terminals agree on the width of every script.
    yield f"Characters (values: {', '.join(STATS)})"
    yield f"  values     {'usual attack':<15}  {'duels':>9}    won   tied   lost  name"
    for character, record in zip(deck.characters, balance.characters, strict=True):
        values = " ".join(str(getattr(character, stat)) for stat in STATS)
        results = (record.wins, record.ties, record.losses)
        duels = sum(results)
        rates = " ".join(f"{count / duels:6.1%}" if duels else "     -" for count in results)
        yield f"  {values}  {record.usual_attack:<15}  {duels:>9,} {rates}  {character.name}"


def _variety(deck: CazadorDeck, balance: Balance) -> Iterator[str]:
    usual = ", ".join(f"{attack} {count}" for attack, count in balance.usual_attacks.items())
    yield f"Characters by usual attack: {usual}"
    yield f"Effects on no card: {', '.join(balance.missing_effects) or 'none'}"
    for each in balance.missing_natures:
        function = f"function {each.function} of {each.card}"
        yield f'No character has the nature "{each.nature}", so {function} never works'
    if balance.missing_natures:
        natures = dict.fromkeys(f'"{each.nature}"' for each in deck.characters)
        yield f"Natures, as a function must write them: {', '.join(natures)}"
    pairs = len(balance.dominations)
    yield f"Pairs where one is at least as good in all five values: {pairs or 'none'}"
    for pair in balance.dominations[:_DOMINATIONS_SHOWN]:
        yield f"  {pair.better} >= {pair.worse}"
    if pairs > _DOMINATIONS_SHOWN:
        yield f"  and {pairs - _DOMINATIONS_SHOWN} more, which --json lists"


def _rompepelotas(deck: CazadorDeck, language: Language) -> Iterator[str]:
    for card in deck.rompepelotas:
        yield f"{card.name} ({card.id})"
        for index, function in enumerate(card.functions):
            yield f"  {index}: {function_help(function, language)}"
