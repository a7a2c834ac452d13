from domain.fairness.chance import Chance
from domain.games.cazador import CAZADOR
from domain.games.cazador.events import InitiativeRolled
from domain.games.cazador.state import State
from domain.masking import mask
from domain.rules import Draft
from tests.domain.cazador.table import FUNCTIONS, LoadedDice, make_deck


def set_up(chance, functions=FUNCTIONS):
    draft = Draft(State(make_deck("a b c d e f", functions)), CAZADOR.evolve, chance)
    CAZADOR.set_up(draft)
    return draft


def test_seat_0_gets_the_first_half_of_the_shuffle_and_each_turns_up_its_top_card():
    state = set_up(LoadedDice("21")).state

    assert [(side.fighter.id, side.pile) for side in state.sides] == [
        ("f", ("e", "d")),
        ("c", ("b", "a")),
    ]


def test_chance_is_read_for_the_characters_then_the_rompepelotas_then_the_dice():
    expected = Chance(bytes(32), ["a"], 3)

    dealt, shuffled, rolled, *_ = set_up(Chance(bytes(32), ["a"], 3)).events

    assert dealt.order[0] + dealt.order[1] == expected.shuffle("abcdef")
    assert shuffled.order == expected.shuffle(FUNCTIONS)
    assert rolled.dice == (expected.die(), expected.die())


def test_the_higher_die_attacks_first():
    assert set_up(LoadedDice("52")).state.attacker == 0
    assert set_up(LoadedDice("25")).state.attacker == 1


def test_a_tie_for_the_first_attack_is_rolled_again_and_every_die_is_recorded():
    draft = set_up(LoadedDice("33 66 14"))

    assert [event for event in draft.events if isinstance(event, InitiativeRolled)] == [
        InitiativeRolled((3, 3), None),
        InitiativeRolled((6, 6), None),
        InitiativeRolled((1, 4), 1),
    ]
    assert CAZADOR.awaiting(draft.state) == (1,)


def test_nobody_sees_the_order_of_a_pile_or_of_the_rompepelotas():
    dealt, shuffled, *_ = set_up(LoadedDice("21")).events

    for seat in (0, 1, None):
        assert mask(dealt, seat).order is None
        assert mask(shuffled, seat).order is None


def test_a_deck_without_rompepelotas_is_set_up_too():
    state = set_up(LoadedDice("21"), functions={}).state

    assert (state.phase, state.rompepelotas_deck) == ("attack", ())
