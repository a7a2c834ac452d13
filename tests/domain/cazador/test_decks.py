import json
from pathlib import Path

import msgspec
import pytest

from domain.fairness.chain import commitment
from domain.games.cazador import CAZADOR, options
from domain.match.commands import Create, Player, Resign, Start
from domain.match.decide import create, decide, settle_options
from domain.match.entries import Act
from domain.match.events import Result
from domain.match.evolve import replay
from domain.match.views import view
from domain.refusals import InvalidInput
from tests.domain.cazador.table import EARLY_TRUCE, character, deck_document, make_deck

SEED, AT = bytes(32), "2026-01-01T00:00:00.000Z"
MISSING = object()
FUNCTION = "rompepelotas[0].functions[0]"


def settle(deck):
    return settle_options(CAZADOR, {"deck": deck})["deck"]


def deck_with(path, value):
    deck = parent = deck_document()
    steps = path.replace("[", ".").replace("]", "").split(".")
    *parents, last = [int(step) if step.isdigit() else step for step in steps]
    for step in parents:
        parent = parent[step]
    if value is MISSING:
        del parent[last]
    else:
        parent[last] = value
    return deck


def crowd(size):
    return [character(f"c{number}") for number in range(size)]


def started(sent_options):
    opening = Create(
        match_id="m",
        game="cazador",
        rules_version=CAZADOR.rules_version,
        commitment=commitment(SEED),
        options=settle_options(CAZADOR, sent_options),
        creator=Player("p", "Ana"),
        local_players=("Ana", "Beto"),
    )
    created = create(CAZADOR, SEED, AT, opening)
    return created, decide(created.match, SEED, Act(AT, "player", 0, Start()))


@pytest.mark.parametrize(
    ("path", "value", "allowed"),
    [
        ("name", " ", "1 to 64 characters"),
        ("name", MISSING, "required"),
        ("characters", [], "2 to 200"),
        ("characters", crowd(202), "2 to 200"),
        ("characters", crowd(3), "an even number of characters, not 3"),
        ("characters[1].pina", 0, "1 to 6"),
        ("characters[1].aguante", 7, "1 to 6"),
        ("characters[1].puteada", "3", "1 to 6"),
        ("characters[1].calentura", 2.5, "1 to 6"),
        ("characters[1].coma_alcoholico", True, "1 to 6"),
        ("characters[1].pina", MISSING, "required: 1 to 6"),
        ("characters[1].fuerza", 3, "unknown field"),
        ("characters[1].id", "Gato", "a-z, 0-9 and _"),
        ("characters[1].id", "gato\n", "a-z, 0-9 and _"),
        ("characters[1].id", "g" * 41, "1 to 40"),
        ("characters[1].id", "toro", 'a unique id, but characters[0] is "toro" too'),
        ("characters[1].name", "n" * 65, "1 to 64"),
        ("characters[1].nature", "a\x00b", "without control characters"),
        ("rompepelotas", deck_document()["rompepelotas"] * 7, "0 to 64"),
        ("rompepelotas[2].id", "gato", "a unique id"),
        ("rompepelotas[2].name", "\x1b[2J", "without control characters"),
        ("rompepelotas[0].functions", [EARLY_TRUCE], "exactly 2 functions, not 1"),
        ("rompepelotas[0].functions", [EARLY_TRUCE] * 3, "exactly 2 functions, not 3"),
        (f"{FUNCTION}.effect", "heal", '"boost", "weaken", "reroll", "rescue"'),
        (f"{FUNCTION}.effect", MISSING, "required"),
        (f"{FUNCTION}.amount", 6, "1 to 5"),
        (f"{FUNCTION}.amount", MISSING, "required: 1 to 5"),
        (f"{FUNCTION}.stat", "fuerza", '"aguante"'),
        (f"{FUNCTION}.whose", "own", "unknown field"),
        (f"{FUNCTION}.nature", "", "1 to 64 characters"),
        (f"{FUNCTION}.nature", " ", "1 to 64 characters"),
        (f"{FUNCTION}.nature", "n" * 65, "1 to 64 characters"),
        (f"{FUNCTION}.nature", ["humano"], "1 to 64 characters"),
        (f"{FUNCTION}.nature", "a\x00b", "without control characters"),
        (f"{FUNCTION}.phases", [], "1 to 3"),
        (f"{FUNCTION}.phases", ["attack", "attack"], "without repeats"),
        ("rompepelotas[0].functions[1].phases[0]", "later", '"respond"'),
        ("rompepelotas[5].functions[0].whose", "both", '"own", "rival"'),
    ],
)
def test_a_bad_deck_is_refused_with_the_path_and_what_is_allowed(path, value, allowed):
    with pytest.raises(InvalidInput) as refused:
        settle(deck_with(path, value))

    assert refused.value.path == f"options.deck.{path}"
    assert allowed in refused.value.problem


@pytest.mark.parametrize(
    ("field", "value"), [("pina", 7), ("fuerza", 1), ("id", "toro"), ("nature", " ")]
)
def test_a_refusal_names_the_card_at_fault(field, value):
    with pytest.raises(InvalidInput) as refused:
        settle(deck_with(f"characters[1].{field}", value))

    assert refused.value.detail.endswith('(in "Gato")')
    assert refused.value.spanish.endswith('(en "Gato")')


def test_a_blank_name_is_refused_in_a_new_deck_and_kept_in_a_stored_one():
    opening = started({"deck": deck_document()})[0].entry.command
    opening.options["deck"]["name"] = "\u2065"

    with pytest.raises(InvalidInput):
        settle(opening.options["deck"])
    assert create(CAZADOR, SEED, AT, opening).match.options.deck.name == "\u2065"


@pytest.mark.parametrize(("characters", "cards"), [(2, 0), (200, 64)])
def test_the_smallest_and_the_largest_deck_are_dealt(characters, cards):
    deck = deck_document(functions={f"r{number}": EARLY_TRUCE for number in range(cards)})
    deck["characters"] = crowd(characters)

    table = view(started({"deck": deck})[1].match, None).table

    assert [seat.pile for seat in table.seats] == [characters // 2 - 1] * 2
    assert table.rompepelotas_deck == cards


@pytest.mark.parametrize("name", ["Ñandú", "李", "🃏", "<b>{name}</b>", "n" * 64])
def test_names_are_trimmed_and_otherwise_kept(name):
    assert settle(deck_with("characters[0].name", f"  {name} "))["characters"][0]["name"] == name


def test_null_means_what_leaving_a_field_out_does():
    assert settle(deck_with(f"{FUNCTION}.phases", None)) == settle(deck_document())
    assert settle(deck_with(f"{FUNCTION}.stat", None)) == settle(deck_document())
    assert settle(deck_with(f"{FUNCTION}.nature", None)) == settle(deck_document())
    assert settle(None) == settle_options(CAZADOR, {})["deck"]


def test_settling_a_settled_deck_changes_nothing():
    once = settle(deck_with("name", " Barrio "))

    assert settle(once) == once


def test_the_catalogue_has_the_built_in_deck_ready_to_send_back():
    published = json.loads(msgspec.json.encode(CAZADOR.catalog))["deck"]

    assert settle(published) == published == settle(None)


def test_the_first_entry_has_the_whole_deck_and_a_view_only_its_name():
    created, _ = started({"deck": deck_document()})

    assert created.entry.events[0].options == {"deck": settle(deck_document())}
    assert view(created.match, None).options == {"deck_name": "Prueba"}


def test_a_match_outlives_a_change_to_the_built_in_deck(monkeypatch):
    created, start = started({})

    monkeypatch.setattr(options, "BUILT_IN_DECK", make_deck())

    assert settle(None)["name"] == "Prueba"
    assert create(CAZADOR, SEED, AT, created.entry.command) == created
    assert list(replay(CAZADOR, [created.entry, start.entry]))[-1] == start


def test_a_resignation_gives_the_match_to_the_other_seat_and_leaves_the_table():
    match = started({})[1].match

    over = decide(match, SEED, Act(AT, "player", 0, Resign())).match

    assert over.result == Result(
        1, "last_standing", winners=(1,), ranks=(2, 1), scores=None, draw=False
    )
    assert view(over, 1).table == view(match, 1).table


def test_the_deck_and_the_expansion_in_the_manual_are_valid():
    manual = (Path(__file__).parents[3] / "docs/players/decks.md").read_text(encoding="utf-8")
    deck, expansion = (json.loads(part.split("```")[0]) for part in manual.split("```json")[1:])

    assert settle(deck)["name"] == "Mi cuadra"
    assert settle_options(CAZADOR, {"deck": deck, "expansions": [expansion]})["expansions"]
