"""The Markdown tables, and their place in the page."""

from collections import defaultdict

from benchmarks.bench import RELEASED
from benchmarks.processes import BenchmarkError
from benchmarks.report import labels
from benchmarks.report.targets import against, verdicts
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
    parts += ["## Targets", _table(["measure", "target", "reached", ""], verdicts(results))]
    if results:
        parts += [
            "## Figures",
            "Each is a median, with the range of the runs.",
            *_machines(results),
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


def against_the_release(figures: Figures) -> str:
    ratio = against(RELEASED, "moves_per_second")(figures)
    return f"Moves a second, against the release: {ratio:.2f} times."


def _machines(results: Results) -> list[str]:
    scenarios = defaultdict(list)
    for scenario, result in results.items():
        scenarios[result.date, result.machine].append(f"`{scenario}`")
    return [
        f"{', '.join(names)}: measured on {date} with {machine}."
        for (date, machine), names in scenarios.items()
    ]


def _table(head: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows])
