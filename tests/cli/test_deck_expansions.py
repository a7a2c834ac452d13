import json

import pytest

from tests.cli.running import run
from tests.domain.cazador.table import EARLY_TRUCE, EXAMPLE, deck_document, expansion

CARDS_ONLY = expansion(functions={"soga": EARLY_TRUCE})


@pytest.fixture
def check(tmp_path, monkeypatch):
    """Saves the documents among its arguments as `1.json`, `2.json`..., by their places."""
    monkeypatch.chdir(tmp_path)

    def saved(number, given):
        if not isinstance(given, dict | bytes):
            return given
        data = given if isinstance(given, bytes) else json.dumps(given).encode()
        (tmp_path / f"{number}.json").write_bytes(data)
        return f"{number}.json"

    return lambda *given: run(
        "deck", "check", "--matches=3", *(saved(*each) for each in enumerate(given, 1))
    )


def test_a_deck_is_played_with_its_expansions(check):
    files = deck_document(), expansion("pato", name="Uno"), expansion("loro", name="Dos")

    report = json.loads(check(*files, "--json").stdout)

    assert check(*files).stdout.startswith("Prueba + Uno + Dos: a valid deck of 4 characters")
    assert (report["name"], report["expansions"]) == ("Prueba", ["Uno", "Dos"])
    assert [each["id"] for each in report["characters"]] == ["toro", "gato", "pato", "loro"]


def test_our_example_is_checked_with_the_built_in_deck(check):
    report = check("built-in", EXAMPLE).stdout

    assert report.startswith("Villa Despelote + Noche de Corso: a valid deck of 28 characters")
    assert "Only if the rival fighter's nature is “demon”." in report
    assert "No character has" not in report


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_an_expansion_is_the_same_however_notepad_saved_it(check, encoding):
    saved = EXAMPLE.read_text("utf-8").replace("\n", "\r\n").encode(encoding)

    assert check("built-in", saved).stdout == check("built-in", EXAMPLE).stdout != ""


def test_a_file_of_rompepelotas_alone_joins_the_built_in_deck(check):
    assert check(CARDS_ONLY).stdout.startswith("Villa Despelote + Anexo: a valid deck of 24")


def test_what_may_be_a_broken_deck_is_refused_with_a_way_to_check_it_as_an_expansion(check):
    result = check(expansion("pato loro"))

    assert result.exit_code == 1
    assert result.stderr.startswith("Error: 1.json: rompepelotas: required")
    assert "put `built-in` before it" in result.stderr
    assert "built-in" not in check(deck_document("a b c")).stderr


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ([deck_document(), CARDS_ONLY, expansion("a toro")], "3.json: characters[1].id: a unique"),
        ([deck_document("a b c"), CARDS_ONLY], "1.json: characters: an even number"),
        (["built-in", expansion("a"), CARDS_ONLY], "2.json: characters: an even number"),
        (["built-in", expansion("a b:72222")], "2.json: characters[1].pina: 1 to 6"),
        ([CARDS_ONLY, CARDS_ONLY], "2.json: rompepelotas[0].id: a unique id"),
        (["built-in", b"{\n,}"], "2.json: not valid JSON at line 2, column 1"),
        (["built-in", "none.json"], "none.json: No such file"),
        (["built-in", *[{"name": "x"}] * 17], "18.json: one too many"),
    ],
)
def test_a_fault_names_its_file_and_field(check, files, told):
    result = check(*files)

    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith(f"Error: {told}")


def test_a_nature_that_no_character_has_is_reported(check):
    functions = [{"effect": "truce", "nature": "Demonio"}, {"effect": "truce", "nature": "demon"}]
    files = "built-in", expansion(functions={"soga": functions})

    report = json.loads(check(*files, "--json").stdout)

    assert 'the nature "demon", so function 1 of soga never works' in check(*files).stdout
    assert report["missing_natures"] == [{"card": "soga", "function": 1, "nature": "demon"}]
