import resource
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from benchmarks import results
from benchmarks.bench import BASELINE, PEERS, SIDES, TAPETE, Bench, Plan
from benchmarks.postgres import private_postgres
from benchmarks.processes import HERE, install_peer
from benchmarks.report import labels
from benchmarks.report.chart import chart
from benchmarks.report.page import against_the_baseline, figures_table, with_results
from benchmarks.scenarios import SCENARIOS

RESULTS = HERE / "results.json"
PAGE = HERE.parent / "docs/operators/performance.md"
CHART = HERE.parent / "docs" / "images" / "performance.svg"
# Not /tmp, which is often in memory, where `fsync` costs nothing.
ON_DISK = "/var/tmp"
OPEN_FILES = 12_000

COUNT = click.IntRange(min=1)
POSITIVE = click.FloatRange(min=0, min_open=True)
FILE = click.Path(dir_okay=False, path_type=Path, resolve_path=True)


@click.command(context_settings={"show_default": True})
@click.argument("scenarios", nargs=-1, type=click.Choice(list(SCENARIOS)))
@click.option(
    "--sides",
    multiple=True,
    default=SIDES,
    type=click.Choice(SIDES),
    help="For the scenarios that compare; repeat it.",
)
@click.option("--runs", default=Plan.runs, type=COUNT, help="Of each measurement.")
@click.option("--seconds", default=Plan.seconds, type=POSITIVE, help="The length of a lap.")
@click.option("--scale", default=Plan.scale, type=POSITIVE, help="Multiplies every size.")
@click.option("--peer-pool", default=Plan.peer_pool, type=COUNT, help="boardgame.io's connections.")
@click.option("--profile", type=FILE, help="Sample Tapete in throughput: .svg, .json or .txt.")
@click.option("--save", type=FILE, help="Merge the figures into this file.")
@click.option("--publish", is_flag=True, help="Renew these scenarios in the manual.")
@click.option("--render", is_flag=True, help="Only renew the page and the chart.")
def main(
    scenarios: tuple[str, ...], save: Path | None, publish: bool, render: bool, **options: Any
) -> None:
    """Runs the scenarios named, or all of them, and prints their figures.

    --publish renews them, each with its date and options, in benchmarks/results.json and in the
    tables and the chart of docs/operators/performance.md. The baseline's are never published.
    """
    if render:
        render_page()
        return
    plan, scenarios = Plan(**options), scenarios or tuple(SCENARIOS)
    if publish:
        require_publishable(plan, scenarios)
    with set_up(plan) as bench:
        for scenario in scenarios:
            click.echo(f"Measuring {scenario}", err=True)
            if not (figures := SCENARIOS[scenario](bench)):
                continue
            result = results.result_of(bench, figures)
            click.echo(f"\n{figures_table(result.figures)}\n")
            if all("moves_per_second" in result.figures.get(of, ()) for of in (TAPETE, BASELINE)):
                click.echo(against_the_baseline(result.figures))
            if save:
                results.merge(save, scenario, result)
            if publish and scenario in labels.SCENARIOS:
                results.merge(RESULTS, scenario, result.without_baseline())
                render_page()


def require_publishable(plan: Plan, scenarios: tuple[str, ...]) -> None:
    """A scenario is replaced whole, so that its sides always come from one sitting."""
    needed = (TAPETE, *PEERS) if "throughput" in scenarios else (TAPETE,)
    if missing := [side for side in needed if side not in plan.sides]:
        raise click.UsageError(f"--publish also needs --sides {' --sides '.join(missing)}.")
    if plan.profile:
        raise click.UsageError("--profile slows the server, so its figures are not published.")


@contextmanager
def set_up(plan: Plan) -> Iterator[Bench]:
    # As an exception, the signal passes through every block that has a process to stop.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
    if set(plan.sides) & set(PEERS):
        install_peer()
    with (
        TemporaryDirectory(prefix="tapete-bench-", dir=ON_DISK) as scratch,
        private_postgres(Path(scratch)) as postgres,
    ):
        yield Bench(plan, postgres, Path(scratch))


def render_page() -> None:
    measured = results.load(RESULTS)
    PAGE.write_text(with_results(PAGE.read_text("utf-8"), measured), "utf-8")
    if "throughput" in measured:
        CHART.parent.mkdir(exist_ok=True)
        CHART.write_text(chart(measured["throughput"].figures), "utf-8")


if __name__ == "__main__":
    main()
