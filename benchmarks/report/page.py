"""The Markdown tables, and their place in the page."""

from collections import defaultdict

from benchmarks.bench import BASELINE, TAPETE
from benchmarks.processes import BenchmarkError
from benchmarks.report import labels
from benchmarks.results import Figures, Results

BEGIN = "<!-- Rendered from benchmarks/results.json by `make bench ARGS=--render`. -->"
END = "<!-- End of the rendered part. -->"
CHART = "![Moves a second, CPU per move and latency of each side](../images/performance.svg)"
_MOST_COLUMNS = 5


def with_results(page: str, results: Results) -> str:
    before, began, rest = page.partition(BEGIN)
    _, ended, after = rest.partition(END)
    if not (began and ended):
        raise BenchmarkError(f"The page needs the lines {BEGIN} and {END}")
    parts = [CHART] if "throughput" in results else []
    if results:
        parts += [
            "## Figures",
            "Each is a median, with the range of the runs.",
            *_origins(results),
        ]
    for scenario, title in labels.SCENARIOS.items():
        if scenario in results:
            parts += [f"### {title}", figures_table(results[scenario].figures)]
    return before + "\n\n".join([BEGIN, *parts, END]) + after


def figures_table(figures: Figures) -> str:
    measures = dict.fromkeys(name for of in figures.values() for name in of)
    rows = [["", *map(labels.subject, figures)]]
    for name in measures:
        cells = [labels.median_and_range(of[name]) if name in of else "" for of in figures.values()]
        rows.append([labels.MEASURES[name], *cells])
    if len(figures) > _MOST_COLUMNS:
        rows = [list(column) for column in zip(*rows, strict=True)]
    return _table(rows[0], rows[1:])


def against_the_baseline(figures: Figures) -> str:
    """Run by run, since each pair had the machine at about the same speed."""
    ours, theirs = (figures[side]["moves_per_second"] for side in (TAPETE, BASELINE))
    ratios = [now / then for now, then in zip(ours, theirs, strict=True)]
    return f"Moves a second, as a multiple of the baseline's: {labels.median_and_range(ratios)}"


def _origins(results: Results) -> list[str]:
    """For each machine, which scenarios were measured on it, when and with what options."""
    machines: dict[str, dict[tuple[str, str], list[str]]] = defaultdict(lambda: defaultdict(list))
    for scenario in filter(results.__contains__, labels.SCENARIOS):
        result = results[scenario]
        machines[result.machine][result.date, result.options].append(f"`{scenario}`")
    parts = []
    for machine, sittings in machines.items():
        rows = [
            [", ".join(names), date, f"`{options}`" if options else "none"]
            for (date, options), names in sorted(sittings.items())
        ]
        parts += [f"Measured with {machine}.", _table(["scenarios", "on", "options"], rows)]
    return parts


def _table(head: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows])
