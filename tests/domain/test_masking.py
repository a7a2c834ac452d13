from typing import Annotated

import pytest

from domain.masking import insiders, mask, revealed, secret
from domain.rules import Event


class CardPassed(Event, frozen=True, tag="card_passed"):
    giver: int
    taker: int | None
    card: Annotated[str | None, secret("giver", "taker")]
    kept: Annotated[str, secret("giver")] | None
    deck: Annotated[str | None, secret()]


class CardPassedAgain(CardPassed, frozen=True, tag="card_passed_again"):
    pass


@pytest.mark.parametrize("event_type", [CardPassed, CardPassedAgain])
@pytest.mark.parametrize(
    ("seat", "card", "kept"),
    [(0, "ace", "king"), (1, "ace", None), (2, None, None), (None, None, None)],
)
def test_a_secret_is_null_for_all_but_the_seats_that_it_names(event_type, seat, card, kept):
    event = event_type(0, 1, "ace", "king", "the rest")

    assert mask(event, seat) == event_type(0, 1, card, kept, None)


def test_a_secret_shown_to_no_seat_is_not_shown_to_a_spectator():
    assert mask(CardPassed(0, None, "ace", "king", "the rest"), None).card is None


def test_a_masked_event_is_not_mistaken_for_an_empty_secret():
    assert revealed(()) == ()
    with pytest.raises(ValueError, match="masked"):
        revealed(None)


class Drew(Event, frozen=True, tag="drew"):
    seat: Annotated[int | None, secret()]
    partners: tuple[int, ...]
    forehead: Annotated[str | None, secret(all_but="seat")]
    signal: Annotated[str | None, secret("partners")]


@pytest.mark.parametrize(
    ("seat", "forehead", "signal"),
    [(0, None, "wink"), (1, "ace", None), (2, "ace", "wink"), (None, None, None)],
)
def test_a_secret_may_be_for_several_seats_or_for_all_but_one_and_the_spectators(
    seat, forehead, signal
):
    assert mask(Drew(0, (0, 2), "ace", "wink"), seat) == Drew(None, (0, 2), forehead, signal)


def test_the_seats_that_need_an_entry_of_their_own_are_all_that_see_a_secret():
    assert insiders([Drew(0, (), "ace", "wink")], 3) == {1, 2}
    assert insiders([CardPassed(2, 0, "ace", "king", "the rest")], 3) == {0, 2}


def test_a_secret_is_for_some_seats_or_for_all_but_some_and_not_both():
    with pytest.raises(TypeError, match="not both"):
        secret("giver", all_but="seat")
