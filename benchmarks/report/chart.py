"""Bars for each side's median, with a line for the range of its runs."""

from statistics import median

from benchmarks.bench import TAPETE
from benchmarks.report import labels
from benchmarks.results import Figures

PANELS = {
    "moves_per_second": "Moves a second (more is better)",
    "server_cpu_us": "Server CPU per move, µs (less is better)",
    "p50_ms": "Median latency at 100 moves a second, ms (less is better)",
}
WIDTH, MARGIN, ROW = 720, 16, 26
BARS_START, LONGEST_BAR = 220, 420
OURS, THEIRS, INK = "#1f7a4d", "#aab2ba", "#1f2328"


def chart(figures: Figures) -> str:
    shapes, y = [], MARGIN
    for measure, title in PANELS.items():
        shapes.append(f'<text x="{MARGIN}" y="{y + 16}" font-weight="bold">{title}</text>')
        scale = LONGEST_BAR / max(max(each[measure]) for each in figures.values())
        for side, measures in figures.items():
            y += ROW
            shapes += _bar(side, measures[measure], scale, y)
        y += ROW + MARGIN
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y}" '
        f'viewBox="0 0 {WIDTH} {y}" font-family="sans-serif" font-size="13" fill="{INK}">'
    )
    heading = "<title>Tapete against boardgame.io</title>"
    paper = '<rect width="100%" height="100%" fill="white"/>'
    return "\n".join([opening, heading, paper, *shapes, "</svg>\n"])


def _bar(side: str, values: list[float], scale: float, y: int) -> list[str]:
    low, high = (BARS_START + value * scale for value in (min(values), max(values)))
    length, colour = median(values) * scale, OURS if side == TAPETE else THEIRS
    return [
        f'<text x="{BARS_START - 10}" y="{y + 15}" text-anchor="end">{labels.subject(side)}</text>',
        f'<rect x="{BARS_START}" y="{y}" width="{length:.1f}" height="20" fill="{colour}"/>',
        f'<path d="M{low:.1f} {y + 10}H{high:.1f}" stroke="{INK}"/>',
        f'<text x="{high + 8:.1f}" y="{y + 15}">{labels.number(median(values))}</text>',
    ]
