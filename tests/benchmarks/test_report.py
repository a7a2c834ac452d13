from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from benchmarks import results
from benchmarks.__main__ import CHART, PAGE, RESULTS, main
from benchmarks.bench import Plan, in_turns
from benchmarks.report.chart import chart
from benchmarks.report.page import BEGIN, END, against_the_baseline, with_results
from benchmarks.results import Result


def result(figures):
    return Result("2026-01-01", "a small machine", figures)


def side(*rates):
    others = ("p50_ms", "statements_per_move", "server_cpu_us")
    return {"moves_per_second": list(rates)} | {measure: [1] for measure in others}


THROUGHPUT = {
    "tapete": side(9000, 1200, 1100),
    "bgio-postgres": side(200),
    "bgio-memory": side(1500),
}


def test_the_ratio_to_the_baseline_is_taken_run_by_run():
    figures = {"tapete": side(900, 2000, 1100), "baseline": side(1000, 2500, 1000)}

    assert against_the_baseline(figures).endswith(": 0.90 (0.80 to 1.10)")


def test_the_sides_take_turns_at_going_first():
    assert "".join(in_turns("ab", 3)) == "abbaab"


def test_the_baseline_is_left_out_of_what_is_published():
    assert result(THROUGHPUT | {"baseline": side(1)}).without_baseline() == result(THROUGHPUT)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("throughput --sides tapete", "needs --sides bgio-postgres --sides bgio-memory"),
        ("seeks --sides bgio-memory", "needs --sides tapete"),
        ("throughput --profile flame.svg", "--profile slows the server"),
    ],
)
def test_a_run_that_would_mislead_is_not_published(arguments, complaint):
    refused = CliRunner().invoke(main, ["--publish", *arguments.split()])

    assert refused.exit_code == 2 and complaint in refused.output


def test_each_scenario_is_shown_with_its_own_date_and_options():
    options = results.options_of(Plan(runs=3, seconds=5.0))
    renewed = Result("2026-02-02", "a small machine", {"tapete": {"seeks": [2]}}, options)

    page = with_results(BEGIN + END, {"throughput": result(THROUGHPUT), "seeks": renewed})

    assert "| `throughput` | 2026-01-01 | none |" in page
    assert "| `seeks` | 2026-02-02 | `--runs 3 --seconds 5` |" in page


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
    page, published = PAGE.read_text("utf-8"), results.load(RESULTS)

    assert with_results(page, published) == page
    assert chart(published["throughput"].figures) == CHART.read_text("utf-8")
