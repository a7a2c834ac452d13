from typing import Annotated

import pytest

from domain.masking import mask, revealed, secret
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
