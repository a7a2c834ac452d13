"""Forms, layouts and what a seat was told, through the `tapete` package alone."""

import dataclasses
import json
from random import Random

import pytest

from tapete import (
    Between,
    Chance,
    Form,
    IllegalMove,
    InvalidInput,
    OfflineMatch,
    OneOf,
    Piece,
    Some,
    Typed,
    Words,
    Zone,
    fill,
)
from tests.games import frente, subasta
from tests.games.subasta import Bid, Pass, Say


def after(moves, game=subasta.GAME):
    """Two seats pass, and then seat 0 bids and says a word."""
    match = OfflineMatch(game, seats=2)
    for _ in range(moves):
        match.step(seat := match.awaiting[0], match.legal_moves(seat)[0])
    return match


@pytest.mark.parametrize(
    ("blank", "fit", "unfit"),
    [
        (
            Some("aab", 1, 2),
            [("a",), ("b", "a"), ("a", "a")],
            [(), ("b", "b"), ("a", "a", "b"), "a"],
        ),
        (Some(range(5), 3), [(4, 0, 2)], [(1, 1, 1), (1, 2), (1, 2, 5)]),
        (OneOf("ab"), ["a", "b"], ["c", None]),
        (Between(0, 10), [0, 10], [-1, 11, True, "3"]),
        (Typed(3), ["a", "<b>", "ñ😀é"], ["", "  ", "abcd", "a\n", "a\nb", "\x1b[", 3]),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_blank_holds_what_fits_it(blank, fit, unfit):
    drawn = [blank.draw(Random(seed).randrange) for seed in range(50)]

    assert [each for each in (*fit, *drawn, blank.example) if each not in blank] == []
    assert [each for each in unfit if each in blank] == []


def test_a_form_holds_only_moves_of_its_kind_with_its_fixed_fields():
    form = Form(Say, word=Typed(5), suit="clubs")

    assert [each in form for each in (Say("sol", "clubs"), Say("sol", "hearts"), Bid(1))] == [
        True,
        False,
        False,
    ]


def test_chance_fills_a_form_with_any_of_its_moves_however_wide():
    def drawn(form, tries):
        return {form.draw(Chance(b"", (), number).below) for number in range(tries)}

    assert len(drawn(Form(Pass, cards=Some(range(4), 1, 2)), 300)) == 4 + 6
    assert len(drawn(Form(Bid, amount=Between(0, 2**50)), 5)) == 5


def test_a_form_that_nothing_fits_is_left_out():
    empty = [Form(Bid, amount=Between(5, 4)), Form(Pass, cards=Some([1, 2], 3))]
    game = dataclasses.replace(
        subasta.GAME, legal_moves=lambda state, seat: [*empty, *subasta.legal_moves(state, seat)]
    )

    view = after(2, game).view(0)

    assert (len(view["legal_moves"]), [form["move"] for form in view["forms"]]) == (1, [0])


def test_a_bid_of_0_to_10000_is_one_example_and_one_form_in_a_small_view():
    view = after(2).view(0, "en")

    assert view["legal_moves"] == [{"type": "subasta.bid", "amount": 0}]
    assert view["forms"] == [
        {"move": 0, "fields": [{"type": "between", "name": "amount", "least": 0, "most": 10_000}]}
    ]
    assert view["words"]["forms"] == [
        {"title": "Bid", "fields": [{"label": "Amount", "items": []}]}
    ]
    assert len(json.dumps(view)) < 5000
    assert after(2).view(1)["forms"] == after(2).view(None)["forms"] == []


def test_a_game_may_name_a_form_its_fields_and_their_items():
    form = Form(Say, word="sol", suit=OneOf(["clubs"], label=Words("Palo", "Suit")))
    game = dataclasses.replace(
        subasta.GAME,
        legal_moves=lambda state, seat: [form],
        describe_form=lambda move, table, voice: Words(f"Decir {move.word}", "Say"),
        describe_item=lambda field, item, voice: f"{field}={item}",
    )

    assert after(0, game).view(0, "es")["words"]["forms"] == [
        {"title": "Decir sol", "fields": [{"label": "Palo", "items": ["suit=clubs"]}]}
    ]


def test_the_default_bot_fills_a_form_by_chance():
    bids = {after(2).bot_move(0, "easy", Random(seed))["amount"] for seed in range(10)}

    assert len(bids) == 10


def test_so_does_the_default_timeout():
    game = dataclasses.replace(subasta.GAME, window=None, timeout_move=frente.GAME.timeout_move)
    state = subasta.State(hands=(tuple(range(13)),), chosen=((),))

    moves = {game.move_on_timeout(state, 0, Chance(b"", (), number)) for number in range(10)}

    assert len(moves) == 10
    assert all(move in Form(Pass, cards=Some(range(13), 3)) for move in moves)


def test_fill_makes_a_move_that_is_accepted_or_names_what_does_not_fit():
    match = after(0)
    view = match.view(0)
    hand, (form,) = view["table"]["hand"], view["forms"]

    for values, fault in [({"cards": hand[:1] * 3}, "cards: 3 to 3"), ({"card": 1}, "has: cards")]:
        with pytest.raises(InvalidInput, match=fault):
            fill(view, form, **values)
    match.step(0, fill(view, form, cards=hand[:-4:-1]))

    assert match.view(0)["table"]["hand"] == hand[:-3]


def test_a_game_that_trips_on_a_word_only_refuses_it():
    def decide(draft, seat, move):
        getattr(move, "word", "").encode("ascii")
        subasta.decide(draft, seat, move)

    match = after(3, dataclasses.replace(subasta.GAME, decide=decide))

    with pytest.raises(IllegalMove, match="not among"):
        match.step(0, {"type": "subasta.say", "word": "ñu", "suit": "clubs"})


def test_a_piece_leads_to_those_of_its_moves_that_are_legal_and_stands_for_one_item():
    offered = [Bid(1), Form(Bid, amount=Between(5, 9)), Form(Pass, cards=Some([7, 7, 8], 2))]
    pieces = [Piece("a", moves=[Bid(7), Bid(3), Bid(1)]), *[Piece("7", item=7)] * 3]
    game = dataclasses.replace(
        subasta.GAME,
        legal_moves=lambda state, seat: offered,
        layout=lambda table, voice: [Zone("all", [*pieces, Piece("none", count=0)])],
    )

    words = after(0, game).view(0, "en")["words"]

    laid = [(piece["moves"], piece["items"]) for piece in words["layout"][0]["pieces"]]
    first, second = ([{"form": 1, "field": 0, "item": item}] for item in (0, 1))
    assert laid == [([0, 1], []), ([], first), ([], second), ([], [])]
    assert after(0).view(0, "en")["words"]["layout"] is None


def test_a_seats_entries_are_masked_for_it_and_a_clone_keeps_its_own():
    match = OfflineMatch(frente.GAME, seats=3)
    clone = match.clone()
    clone.step(0, clone.legal_moves(0)[0])

    def dealt(seat):
        return [each["card"] for each in match.entries(seat)[1]["events"] if "card" in each]

    for seat in (0, 1, 2, None):
        assert dealt(seat) == match.view(seat)["table"]["cards"]
    assert (dealt(1).count(None), dealt(1)[1], dealt(None)) == (1, None, [None] * 3)
    assert [[each["version"] for each in it.entries(0)] for it in (match, clone)] == [
        [1, 2],
        [1, 2, 3],
    ]
