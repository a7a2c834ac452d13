from click.testing import CliRunner

from benchmarks.tournament import hold, main
from domain.games.cazador import CAZADOR
from domain.registry import SHELF


def test_the_tournament_reports_both_bots_in_every_game():
    report = CliRunner().invoke(main, ["--matches", "2"], catch_exceptions=False).stdout

    assert [line.split(":")[0].strip() for line in report.splitlines()] == [
        heading for game in SHELF for heading in (game.name, "hard", "easy")
    ]


def test_the_same_seed_plays_the_same_matches():
    first, second = hold(CAZADOR, 4, seed=3), hold(CAZADOR, 4, seed=3)

    assert (first.hard_wins, first.mean_entries) == (second.hard_wins, second.mean_entries)


def test_hard_beats_easy_at_cazador():
    assert hold(CAZADOR, 60, seed=1).hard_wins.rate >= 0.85
