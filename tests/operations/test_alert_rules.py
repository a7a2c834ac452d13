import re
import subprocess

import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families

from tests.support.tools import ROOT, require

FILE = ROOT / "deploy/alerts.yml"
RULES = {each["alert"]: each for each in yaml.safe_load(FILE.read_text())["groups"][0]["rules"]}
COMMANDS = 'route="/v1/matches/{match_id}/commands"'


def buckets(name, labels, fast, slow):
    bounds = {"0.1": fast, "0.25": fast, "1": fast, "2.5": fast + slow, "+Inf": fast + slow}
    return {f'{name}_bucket{{le="{le}",{labels}}}': f"0+{n}x40" for le, n in bounds.items()}


def requests(failed):
    return {
        'tapete_request_seconds_count{route="/v1/matches",status="200"}': "0+1000x40",
        'tapete_request_seconds_count{route="/v1/matches",status="503"}': f"0+{failed}x40",
    }


def moves(away):
    return {
        'tapete_moves_total{served="home"}': "0+1000x40",
        'tapete_moves_total{served="away"}': f"0+{away}x40",
    }


def growing(series, each_minute=1):
    return {series: f"0+{each_minute}x40"}


# For each alert, series on which it is silent, and series on which it fires.
CASES = {
    "TapeteNodeDown": [{'up{job="tapete"}': f"{up}x40"} for up in (1, 0)],
    "TapeteCannotCommit": [{"tapete_ready": f"{ready}x40"} for ready in (1, 0)],
    "TapeteRepeatedOutages": [growing("tapete_outages_total", n) for n in (0.1, 1)],
    "TapeteServerErrors": [requests(5), requests(20)],
    "TapeteMovesSlow": [buckets("tapete_request_seconds", COMMANDS, 1000, n) for n in (5, 50)],
    "TapeteClocksLate": [buckets("tapete_clock_lag_seconds", "", 100, n) for n in (5, 50)],
    "TapetePoolExhausted": [growing("tapete_pool_wait_seconds_sum", n) for n in (5, 60)],
    "TapeteJobFailing": [
        growing(f'tapete_job_failures_total{{kind="{kind}"}}')
        for kind in ("deliver_webhook", "remove_player")
    ],
    "TapeteJobBehind": [growing('tapete_jobs_behind_total{kind="rate_again"}', n) for n in (0, 1)],
    "TapeteBackgroundWorkFailing": [growing("tapete_background_failures_total", n) for n in (0, 1)],
    "TapeteMovesAwayFromHome": [moves(100), moves(1000)],
}


def promtool(*arguments):
    done = subprocess.run([require("promtool"), *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_promtool_accepts_the_rules():
    promtool("check", "rules", FILE)


@pytest.mark.parametrize("alert", RULES)
def test_each_alert_fires_on_its_trouble_and_not_short_of_it(alert, tmp_path):
    firing = f'count(ALERTS{{alertname="{alert}",alertstate="firing"}}) or vector(0)'
    tests = [
        {
            "interval": "1m",
            "input_series": [{"series": name, "values": values} for name, values in given.items()],
            "promql_expr_test": [
                {"expr": firing, "eval_time": "30m", "exp_samples": [{"value": count}]}
            ],
        }
        for count, given in enumerate(CASES[alert])
    ]
    (tmp_path / "test.yml").write_text(yaml.safe_dump({"rule_files": [str(FILE)], "tests": tests}))

    promtool("test", "rules", tmp_path / "test.yml")


def test_the_rules_name_only_what_a_node_reports(api, ana):
    ana.command(ana.create()["id"], "add_bot")
    report = api.get("/metrics").text
    reported = {family.name for family in text_string_to_metric_families(report)}

    named = re.findall(r"(tapete_\w+?)(?:_total|_count|_sum|_bucket)?\b", FILE.read_text())

    assert named and set(named) <= reported
    assert COMMANDS in report
    for counter in ("outages", "job_failures", "jobs_behind", "background_failures"):
        assert re.search(rf"^tapete_{counter}_total{{.*}} 0", report, re.MULTILINE), counter
