"""The targets, each judged on the medians of its scenario."""

from collections.abc import Callable
from statistics import median
from typing import NamedTuple

from benchmarks.bench import PEER_IN_MEMORY, PEER_ON_POSTGRES, RELEASED, TAPETE
from benchmarks.report.labels import number
from benchmarks.results import Figures, Results


class Target(NamedTuple):
    measure: str
    scenario: str
    figure: Callable[[Figures], float]
    unit: str
    bound: str
    limit: float

    def is_met_by(self, figure: float) -> bool:
        if self.bound == AT_LEAST:
            return figure >= self.limit
        return figure < self.limit if self.bound == UNDER else figure <= self.limit


AT_LEAST, AT_MOST, UNDER = "at least", "at most", "under"


def ours(
    measure: str, summarize: Callable[[list[float]], float] = median
) -> Callable[[Figures], float]:
    return lambda figures: summarize(figures[TAPETE][measure])


def against(peer: str, measure: str) -> Callable[[Figures], float]:
    return lambda figures: median(figures[TAPETE][measure]) / median(figures[peer][measure])


def slowdown(measure: str) -> Callable[[Figures], float]:
    """How many times slower the largest size is than the smallest."""

    def figure(figures: Figures) -> float:
        sizes = sorted(filter(str.isdecimal, figures), key=int)
        small, *_, large = (median(figures[size][measure]) for size in sizes)
        return small / large if measure.endswith("_per_second") else large / small

    return figure


def worst(measure: str, pick: Callable[[list[float]], float] = max) -> Callable[[Figures], float]:
    return lambda figures: pick([median(of[measure]) for of in figures.values() if measure in of])


def against_quiet(figures: Figures) -> float:
    return worst("move_ms")(figures) / median(figures["quiet"]["move_ms"])


def large_page_against_small(figures: Figures) -> float:
    return ours("large_page_ms")(figures) / ours("small_page_ms")(figures)


def drift(laps: list[float]) -> float:
    """The last fifth of a run against its second, since the first is for caches to fill."""
    fifth = len(laps) // 5
    return median(laps[-fifth:]) / median(laps[fifth : 2 * fifth])


# fmt: off
TARGETS = (
    Target("moves a second, against the released commit",
           "throughput", against(RELEASED, "moves_per_second"), "times", AT_LEAST, 1.2),
    Target("moves a second, against boardgame.io on PostgreSQL",
           "throughput", against(PEER_ON_POSTGRES, "moves_per_second"), "times", AT_LEAST, 7),
    Target("moves a second, against boardgame.io in memory",
           "throughput", against(PEER_IN_MEMORY, "moves_per_second"), "times", AT_LEAST, 1),
    Target("p50 latency at 100 moves a second, against boardgame.io on PostgreSQL",
           "throughput", against(PEER_ON_POSTGRES, "p50_ms"), "times", AT_MOST, 0.9),
    Target("PostgreSQL's CPU for a move, against the released commit",
           "throughput", against(RELEASED, "postgres_cpu_us"), "times", AT_MOST, 0.65),
    Target("bytes stored for a move, against the released commit",
           "throughput", against(RELEASED, "stored_bytes"), "times", AT_MOST, 1),
    Target("statements sent to PostgreSQL, under load",
           "throughput", ours("statements_per_move"), "per move", UNDER, 1),
    Target("10,000 idle streams: memory for each",
           "idle-streams", ours("kilobytes_each"), "KB", AT_MOST, 35),
    Target("10,000 idle streams: moves elsewhere",
           "idle-streams", ours("slowdown"), "times slower", AT_MOST, 1.5),
    Target("resident memory under load: the most in ten minutes",
           "memory", ours("megabytes", max), "MB", UNDER, 150),
    Target("resident memory under load: the last two minutes, against the third and fourth",
           "memory", ours("megabytes", drift), "times", AT_MOST, 1.05),
    Target("1,000,000 entries stored, against 100,000: moves",
           "growth", slowdown("moves_per_second"), "times slower", AT_MOST, 1.2),
    Target("1,000,000 entries stored, against 100,000: a cold load",
           "growth", slowdown("cold_load_ms"), "times slower", AT_MOST, 1.2),
    Target("1,000,000 entries stored, against 100,000: the public list",
           "growth", slowdown("public_list_ms"), "times slower", AT_MOST, 1.2),
    Target("1,000,000 entries stored, against 100,000: a player's list",
           "growth", slowdown("own_list_ms"), "times slower", AT_MOST, 1.2),
    Target("a move at entry 2,000, against one at entry 200",
           "long-match", slowdown("move_ms"), "times slower", AT_MOST, 1.2),
    Target("`tapete verify` is linear: time per entry at 10,000 entries, against 2,500",
           "verify", slowdown("entries_per_second"), "times", AT_MOST, 1.2),
    Target("1,000 seeks at once: until all are paired",
           "seeks", ours("paired_seconds"), "s", AT_MOST, 5),
    Target("a round of 256 entrants is made in",
           "competition", ours("round_seconds"), "s", AT_MOST, 5),
    Target("100,000 players on a leaderboard, against 10,000: a page",
           "competition", large_page_against_small, "times slower", AT_MOST, 1.2),
    Target("rows that ordinary moves write for the feed",
           "feed", ours("feed_rows_for_ordinary_moves"), "rows", AT_MOST, 0),
    Target("an item reaches a follower under full load, at the median",
           "feed", ours("item_p50_ms"), "ms", AT_MOST, 250),
    Target("1,000,000 items in the feed, against 100,000: a page",
           "feed", slowdown("feed_page_ms"), "times slower", AT_MOST, 1.2),
    Target("a player with 200 matches holds",
           "feed", ours("players_connections"), "connection", AT_MOST, 1),
    Target("offline PLAGA",
           "offline", worst("moves_per_cpu_second", min), "moves a CPU second", AT_LEAST, 15_000),
    Target("beside a careless neighbour: a bystander's failed requests",
           "neighbours", worst("failed_requests"), "requests", AT_MOST, 0),
    Target("beside a careless neighbour: its median move, against a quiet node",
           "neighbours", against_quiet, "times slower", AT_MOST, 5),
    Target("beside a careless neighbour: a clock's lateness",
           "neighbours", worst("clock_late_seconds"), "s", UNDER, 1),
    Target("beside a careless neighbour: resident memory",
           "neighbours", worst("megabytes"), "MB", UNDER, 250),
    Target("beside a careless neighbour: answers of 500, with 700 MB of address space",
           "neighbours", worst("server_errors"), "answers", AT_MOST, 0),
    Target("CPU to refuse a body of up to the size limit",
           "neighbours", worst("refusal_cpu_ms"), "ms", UNDER, 20),
)
# fmt: on


def verdicts(results: Results) -> list[list[str]]:
    """A row for each target: what it measures, its limit, the figure reached, met or missed."""
    return [
        [target.measure, f"{target.bound} {target.limit:,} {target.unit}", *_judge(target, results)]
        for target in TARGETS
    ]


def _judge(target: Target, results: Results) -> tuple[str, str]:
    try:
        figure = target.figure(results[target.scenario].figures)
    except KeyError:  # The scenario, or one of its sides.
        return "", "not measured"
    return number(figure), "met" if target.is_met_by(figure) else "**missed**"
