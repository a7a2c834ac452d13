import re

import pytest
from click.testing import CliRunner

from app.cli import main
from app.cli.serve import serve
from app.runtime.settings import Settings
from app.server import run
from tests.support.tools import ROOT

URL = "postgresql://127.0.0.1/cards"


@pytest.fixture
def read(monkeypatch):
    """Gives the settings that `tapete serve` would serve with, or else its complaint."""
    served = []
    monkeypatch.setattr(run, "serve", served.append)
    unset = {flag.envvar: None for flag in serve.params} | {"TAPETE_DATABASE_URL": URL}

    def read(*flags, **env):
        done = CliRunner().invoke(main, ["serve", *flags], env=unset | env, catch_exceptions=False)
        return served.pop() if done.exit_code == 0 else done.stderr

    return read


def test_every_setting_is_a_flag_and_a_variable():
    variables = {flag.name: flag.envvar for flag in serve.params}

    names = ["data_dir", *Settings.__struct_fields__]
    assert variables == {name: f"TAPETE_{name.upper()}" for name in names}


def test_the_docs_list_every_flag_with_its_default():
    page = (ROOT / "docs/operators/operating.md").read_text()
    documented = dict(re.findall(r"^\| `(--[a-z-]+)` \| (.*?) ?\|", page, re.MULTILINE))

    assert documented.keys() == {flag.opts[0] for flag in serve.params}
    for flag in serve.params:
        if flag.show_default and flag.default:
            default = f"{flag.default:g}" if isinstance(flag.default, float) else flag.default
            assert documented[flag.opts[0]] == f"`{default}`"


def test_with_no_flags_every_setting_has_its_default(read):
    assert read() == Settings(database_url=URL)


def test_a_flag_wins_over_its_variable(read):
    settings = read("--port", "9001", TAPETE_PORT="9002", TAPETE_RATE_LIMITS="off")

    assert (settings.port, settings.rate_limits) == (9001, False)


def test_the_port_that_kubernetes_gives_a_service_named_tapete_is_not_ours(read):
    assert read(TAPETE_PORT="tcp://10.0.0.1:9000").port == 8000


def test_lists_are_separated_by_commas(read):
    settings = read(
        "--cors-origins",
        "https://A.example/, http://localhost:5173",
        TAPETE_TRUSTED_PROXIES="10.0.0.1,192.168.1.7/24,::1",
    )

    assert settings.cors_origins == ("https://a.example", "http://localhost:5173")
    assert settings.trusted_proxies == ("10.0.0.1", "192.168.1.0/24", "::1")


def test_only_browsers_push_services_are_called_unless_others_or_none_are_named(read):
    assert [each for each in read().push_origins if not each.startswith("https://")] == []
    assert read("--push-origins", "https://*.Example.test/").push_origins == (
        "https://*.example.test",
    )
    assert read("--push-origins", "").push_origins == ()


@pytest.mark.parametrize(
    ("flag", "value"),
    [
        ("--port", "65536"),
        ("--port", "http"),
        ("--workers", "0"),
        ("--bot-delay", "-1"),
        ("--bot-delay", "nan"),
        ("--body-seconds", "0"),
        ("--slow-reader-seconds", "inf"),
        ("--rate-limits", "perhaps"),
        ("--players-per-hour", "0"),
        ("--log-level", "loud"),
        ("--cors-origins", "example.com"),
        ("--cors-origins", "https://example.com/play"),
        ("--trusted-proxies", "nginx"),
        ("--host", ""),
        ("--database-url", ""),
        ("--data-dir", ""),
    ],
)
def test_a_value_that_makes_no_sense_is_refused_by_its_flags_name(read, flag, value):
    assert f"Invalid value for '{flag}'" in read(flag, value)
