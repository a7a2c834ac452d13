"""How many matches a rating needs: `python -m benchmarks.settling`, with no server.

Bots of three strengths are paired at random. The figure is how often the better of two is rated
above the other.
"""

from itertools import product
from random import Random
from statistics import mean

from domain.ratings import SIGMAS, Placing, Skill, rate
from tapete import OfflineMatch

# The share of its moves for which each asks the game's `hard` bot. The rest are random.
STRENGTHS = (1.0, 0.85, 0.5)
SAMPLES = 200
PLAYERS_OF_EACH = 100
AFTER = (10, 30, 100, 300)


def play(game: str, strengths: tuple[float, float], chance: Random) -> list[int]:
    match = OfflineMatch(game, seats=2, seed=chance.getrandbits(64))
    while not (result := match.result):
        seat = match.awaiting[0]
        clever = chance.random() < strengths[seat] and match.bot_move(seat, "hard", chance)
        match.step(seat, clever or chance.choice(match.legal_moves(seat)))
    return list(result["ranks"] or (1, 1))


def report(game: str) -> None:
    chance = Random(0)
    # A league draws its results from these, since playing each of its matches would take hours.
    results = {}
    for pair in ((a, b) for a, b in product(STRENGTHS, repeat=2) if a > b):
        played = [play(game, pair, chance) for _ in range(SAMPLES // 2)]
        results[pair] = played + [play(game, pair[::-1], chance)[::-1] for _ in played]
    players = {f"{each} {n}": each for each in STRENGTHS for n in range(PLAYERS_OF_EACH)}
    skills, right = dict[str, Skill](), {pair: list[str]() for pair in results}
    for count in range(1, AFTER[-1] + 1):
        order = chance.sample(list(players), len(players))
        for two in zip(order[::2], order[1::2], strict=True):
            a, b = sorted(two, key=lambda each: -players[each])
            ranks = chance.choice(results.get((players[a], players[b]), [[1, 2], [2, 1]]))
            skills |= rate(skills, [Placing(a, 0, ranks[0]), Placing(b, 1, ranks[1])])
        for pair in results if count in AFTER else ():
            better, worse = (
                [x.mu - SIGMAS * x.sigma for name, x in skills.items() if players[name] == each]
                for each in pair
            )
            right[pair].append(f"{mean(a > b for a, b in product(better, worse)):.0%}")
    for pair, played in results.items():
        print(game, pair, f"wins {mean(a < b for a, b in played):.0%}", AFTER, *right[pair])


if __name__ == "__main__":
    report("plaga")
    report("cazador")
