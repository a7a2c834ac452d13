import dataclasses
import json
from random import Random

import msgspec
import pytest

from domain.games.cazador import CAZADOR
from domain.games.cazador.bots import hard
from domain.games.cazador.catalog import explain
from domain.games.cazador.moves import CazadorRule, PassResponse
from domain.games.cazador.moves import UseRompepelotas as Use
from domain.games.cazador.options import BUILT_IN_DECK, CazadorOptions
from domain.rules import Voice
from domain.values import Words
from tapete import OfflineMatch, replace
from tests.domain.cazador.table import FOR_DEMONS, FUNCTIONS, Cazador, make_deck

MINE = ("toro::demonio pato", "gato loro::demonio")
THEIRS = ("toro pato::demonio", "gato::demonio loro")
ON_MINE = ["boost", "reroll_own", "substitute", "truce"]
ON_THEIRS = ["weaken", "reroll_rival"]


def holding(card, piles, **more):
    return Cazador(piles, [card, ""], **{"functions": FOR_DEMONS} | more)


@pytest.mark.parametrize("card", ON_MINE + ON_THEIRS)
def test_a_function_needs_its_nature_in_the_fighter_that_it_acts_on(card):
    right, wrong = (holding(card, each) for each in (MINE, THEIRS)[:: 1 if card in ON_MINE else -1])
    rerolls = card.startswith("reroll")
    for table in (right, wrong) if rerolls else ():
        table.attack("12 34")

    assert wrong.refusal(0, Use(card, 0)) == CazadorRule.WRONG_NATURE
    assert right.use(0, card, "66" if rerolls else "").state.discards == (card,)


def test_the_cards_other_function_is_not_held_back():
    assert holding("boost", THEIRS).use(0, "boost", function=1).state.discards == ("boost",)


def test_a_rescue_needs_it_in_the_character_rescued():
    table = holding("rescue", ("toro", "gato"), defeated="mono oso::demonio")

    assert table.refusal(0, Use("rescue", 0, "mono")) == CazadorRule.WRONG_NATURE
    assert table.use(0, "rescue", character="oso").piles[0] == "toro oso"


def test_a_refusal_tells_nothing_of_a_card_or_a_character_that_is_out_of_sight():
    table = Cazador(THEIRS, ["rescue", "boost"], functions=FOR_DEMONS)

    assert table.refusal(0, Use("boost", 0)) == CazadorRule.CARD_NOT_IN_HAND
    for hidden in ("pato", "loro"):
        assert table.refusal(0, Use("rescue", 0, hidden)) == CazadorRule.CHARACTER_NOT_DEFEATED


def test_a_substitute_brings_its_own_nature_and_inherits_no_boost():
    functions = FOR_DEMONS | {"substitute": FUNCTIONS["substitute"]}
    table = holding("boost boost_pina substitute", MINE, functions=functions)

    assert table.use(0, "boost").values[0] == "44444"
    assert table.use(0, "substitute").values[0] == "22222"
    assert table.refusal(0, Use("boost_pina", 0)) == CazadorRule.WRONG_NATURE


@pytest.mark.parametrize(
    ("printed", "asked", "same"),
    [
        ("demonio", " DEMONIO ", True),
        ("Ánima", "a\u0301nima", True),
        ("ΘΕΌΣ", "θεός", True),
        ("alma\u200bdura", "alma dura", False),
        ("ánima", "anima", False),
        ("superhumano", "humano", False),
    ],
)
def test_natures_match_whatever_their_case_spacing_and_composition(printed, asked, same):
    functions = {"truce": {"effect": "truce", "nature": asked}}
    table = holding("truce", (f"toro::{printed}", "gato"), functions=functions)

    assert (Use("truce", 0) in table.legal_moves(0)) == same


def test_help_says_whose_nature_counts_and_translates_only_ours():
    functions = [
        {"effect": "rescue", "nature": "{Bicho}", "phases": ["defend"]},
        {"effect": "truce", "nature": "Deidad"},
    ]

    rescue, truce = explain(make_deck("a b", {"card": functions}))[2].functions

    assert rescue.en.endswith("that character's nature is “{Bicho}”. Only between the two rolls.")
    assert truce == Words(
        "El duelo termina ya mismo en empate. Solo si tu luchador es de naturaleza «deidad».",
        "The duel ends at once in a tie. Only if your fighter's nature is “deity”.",
    )


def test_the_words_give_natures_where_a_card_asks_for_one():
    def words(functions):
        table = holding("weaken", MINE, defeated="mono::bicho", functions=functions)
        voice = Voice("en", ("Ana", "Beto"), CazadorOptions(table.state.deck), 0)
        return " ".join(line.en for line in CAZADOR.describe_table(table.view(0), voice))

    for part in ("Toro (demon):", "Gato (human):", "Mono (bicho).", "rival fighter's nature"):
        assert part in words(FOR_DEMONS)
        assert part not in words(FUNCTIONS)


@pytest.mark.parametrize(
    ("card", "right", "wrong"), [("boost", MINE, THEIRS), ("weaken", THEIRS, MINE)]
)
def test_hard_turns_a_lost_duel_only_when_the_nature_allows(card, right, wrong):
    assert holding(card, right).attack("22 13").bot_move(0) == Use(card, 0)
    assert holding(card, wrong).attack("22 13").bot_move(0) == PassResponse()
    assert holding(card, right).attack("55 13").bot_move(0) == PassResponse()


def test_hard_rescues_the_strongest_that_has_the_nature():
    table = holding("rescue", MINE, defeated="oso:55555 mono:11111:demonio puma:33333:demonio")

    assert table.bot_move(0) == Use("rescue", 0, "puma")


def test_hard_spends_the_card_that_needs_a_nature_and_keeps_the_one_that_does_not():
    functions = {"any": FUNCTIONS["boost"], "narrow": [FOR_DEMONS["boost"]] * 2}

    table = holding("any narrow", MINE, functions=functions).attack("22 13")

    assert table.bot_move(0) == Use("narrow", 0)


@pytest.mark.slow
def test_hard_beats_a_twin_that_leaves_functions_with_a_nature_alone():
    def twin(sight, random):
        moves = [move for move in sight.legal_moves if not isinstance(move, Use)]
        return hard(replace(sight, legal_moves=moves), random)

    document = json.loads(msgspec.json.encode(BUILT_IN_DECK))
    for card in document["rompepelotas"]:
        for function, nature in zip(card["functions"], ("humano", "demonio"), strict=True):
            function["nature"] = nature
    game = dataclasses.replace(CAZADOR, bots={"hard": hard, "easy": twin})

    def winner(seed):
        match = OfflineMatch(game, seed=seed, options={"deck": document})
        while match.awaiting:
            for seat, level in enumerate(("hard", "easy")):
                if match.awaiting and (move := match.bot_move(seat, level, Random(0))):
                    match.step(seat, move)
        return match.result["winner"]

    assert [winner(seed) for seed in range(100)].count(0) >= 65
