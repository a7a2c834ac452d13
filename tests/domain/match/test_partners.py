"""The host's choice of partner."""

import pytest

from domain.match.commands import Start
from tests.clients.rebuilding import assert_rebuilds
from tests.domain.match.bidding import BIDS
from tests.domain.match.given import lobby

GUESTS = ("Beto", "Caro", "Dani")


@pytest.mark.parametrize(
    ("partner", "names"),
    [(1, "Ana Caro Beto Dani"), (2, "Ana Beto Caro Dani"), (3, "Ana Beto Dani Caro")],
)
def test_the_chosen_seat_changes_places_into_the_hosts_team(partner, names):
    played = lobby(*GUESTS, game=BIDS)

    played.send(0, Start(partner=partner))

    assert [(each.name, each.team) for each in played.match.seats] == list(
        zip(names.split(), (0, 1, 0, 1), strict=True)
    )
    assert_rebuilds(played.steps)


@pytest.mark.parametrize(
    ("guests", "partner", "settings", "why"),
    [
        (3, 0, {}, "not_a_partner"),
        (3, 4, {}, "no_such_seat"),
        (1, 1, {}, "not_a_partner"),
        (3, 1, {"match_version": 3}, "not_a_partner"),
    ],
    ids=["itself", "nobody", "no teams", "an earlier version"],
)
def test_a_partner_that_cannot_be_is_refused(guests, partner, settings, why):
    assert lobby(*GUESTS[:guests], game=BIDS, **settings).refuses(0, Start(partner=partner)) == why
