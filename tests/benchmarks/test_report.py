from xml.etree import ElementTree

import pytest

from benchmarks import results
from benchmarks.__main__ import PAGE, RESULTS
from benchmarks.report.chart import chart
from benchmarks.report.page import BEGIN, END, against_the_release, with_results
from benchmarks.report.targets import verdicts
from benchmarks.results import Result


def result(figures):
    return Result("2026-01-01", "a small machine", figures)


def side(*rates):
    others = ("p50_ms", "statements_per_move", "server_cpu_us")
    return {"moves_per_second": list(rates)} | {measure: [1] for measure in others}


THROUGHPUT = {
    "tapete": side(9000, 1200, 1100) | {"p50_ms": [0.9]},
    "bgio-postgres": side(200),
    "bgio-memory": side(1500),
}


def verdict(scenario, figures, words):
    [row] = [row for row in verdicts({scenario: result(figures)}) if words in row[0]]
    return row[2:]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("moves a second, against boardgame.io in", ["0.80", "**missed**"]),
        ("moves a second, against the released", ["", "not measured"]),
        ("p50", ["0.90", "met"]),
        ("statements", ["1", "**missed**"]),
        ("entry 2,000", ["", "not measured"]),
    ],
)
def test_a_target_is_judged_on_the_medians(words, expected):
    assert verdict("throughput", THROUGHPUT, words) == expected


def test_the_ratio_to_the_release_is_of_the_medians():
    figures = THROUGHPUT | {"released": side(100, 1600, 1700)}

    assert against_the_release(figures) == "Moves a second, against the release: 0.75 times."


def test_a_lower_rate_and_a_longer_time_both_count_as_slower():
    rates = {"10000": {"entries_per_second": [500]}, "2500": {"entries_per_second": [1000]}}
    times = {"200": {"move_ms": [1]}, "2000": {"move_ms": [2]}}

    assert verdict("verify", rates, "linear") == ["2", "**missed**"]
    assert verdict("long-match", times, "entry 2,000") == ["2", "**missed**"]


def test_memory_may_grow_while_caches_fill_but_not_afterwards():
    settles = {"tapete": {"megabytes": [60, 80, 80, 80, 80]}}
    leaks = {"tapete": {"megabytes": [60, 80, 90, 100, 120]}}

    assert verdict("memory", settles, "last two minutes") == ["1", "met"]
    assert verdict("memory", leaks, "last two minutes") == ["1.50", "**missed**"]


def test_a_new_result_replaces_only_that_of_its_scenario(tmp_path):
    file = tmp_path / "results.json"
    old, new = result({"1": {"move_ms": [1]}}), result({"1": {"move_ms": [2]}})

    for scenario, each in [("verify", old), ("memory", old), ("verify", new)]:
        results.merge(file, scenario, each)

    assert results.load(file) == {"verify": new, "memory": old}


def test_rendering_replaces_only_what_lies_between_the_markers():
    page = with_results(f"Above\n{BEGIN}\nStale\n{END}\nBelow", {"throughput": result(THROUGHPUT)})

    assert page.startswith(f"Above\n{BEGIN}") and page.endswith(f"{END}\nBelow")
    assert "Stale" not in page
    assert "| moves a second | 1,200 (1,100 to 9,000) | 200 | 1,500 |" in page


def test_bars_are_as_long_as_the_medians():
    bars = ElementTree.fromstring(chart(THROUGHPUT)).findall("{*}rect[@x]")
    tapete, on_postgres = (float(bar.get("width")) for bar in bars[:2])

    assert tapete / on_postgres == pytest.approx(6, rel=0.01)


def test_the_page_shows_the_published_results():
    page = PAGE.read_text("utf-8")

    assert with_results(page, results.load(RESULTS)) == page
