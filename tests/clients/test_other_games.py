"""Both libraries, with a game that has forms and one that has partners."""

import pytest

from tests.clients.library import Problem
from tests.clients.relay import relay_to
from tests.games.installing import examples_on
from tests.support.server import Server

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(migrated_database, tmp_path_factory):
    installed = examples_on(tmp_path_factory.mktemp("games"), subasta="tests.games.subasta:GAME")
    with migrated_database() as url, Server(database_url=url, env={"PYTHONPATH": installed}) as it:
        yield it.start()


def test_a_filled_form_is_signed_and_played_and_one_that_does_not_fit_is_named(library, server):
    match = library.connect(server.url, name="Ana").create(game="subasta", signed=True)
    view = match.start()["view"]
    hand = view["table"]["hand"]

    for good, *bad in (
        [{"cards": hand[:-4:-1]}, {"cards": hand[:1] * 3}, {"cards": hand[:2]}, {"card": 1}],
        [{"amount": 10_000}, {"amount": 10_001}, {"amount": 1.5}, {"amount": "7"}],
        [{"word": "😀" * 32, "suit": "spades"}, {"word": "a\nb"}, {"word": " "}, {"suit": "oros"}],
    ):
        for values in bad:
            with pytest.raises(Problem, match=f"^invalid_request: {next(iter(values))}: "):
                library.fill(view, view["forms"][0], **values)
        view = match.play(library.fill(view, view["forms"][0], **good), view)["view"]

    assert (view["table"]["words"], view["result"]["scores"]) == (["😀" * 32], [10_000])


@pytest.mark.parametrize(("partner", "name"), [(1, "Bot 1"), (2, "Bot 2"), (3, "Bot 3")])
def test_the_host_starts_with_a_partner(library, server, partner, name):
    match = library.connect(server.url, name="Ana").create(game="brisca", bots=["easy"] * 3)

    assert match.start(partner=partner)["view"]["seats"][2]["name"] == name


@pytest.mark.parametrize(("asked", "given"), [({}, 1), ({"partner": 1}, 3), ({"partner": 1}, 2)])
def test_a_start_that_seats_them_otherwise_is_reported(library, server, asked, given):
    def seat_them(request):
        if request.key:
            request.body["command"]["partner"] = given
            request.body["signature"] = None

    with relay_to(server) as relay:
        match = library.connect(relay.url, name="Ana").create(game="brisca", bots=["easy"] * 3)
        relay.meddle = seat_them
        with pytest.raises(Problem, match=r"^not_as_sent"):
            match.start(**asked)
