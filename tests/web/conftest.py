from collections import defaultdict

import pytest

from tests.web.browser import Person, chromium
from tests.web.conditions import USUAL
from tests.web.network import BROKEN_OFF, network_to
from tests.web.positions import reach


# Not for the whole session: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="package")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="package")
def network(server):
    with network_to(server) as relay:
        yield relay


@pytest.fixture(scope="package")
def spare_tabs(browser):
    """By kind of device and language. Loading the client would be most of a short test."""
    return defaultdict(list)


@pytest.fixture
def condition():
    return USUAL


@pytest.fixture
def newcomer(browser, network, spare_tabs, condition):
    """Each call gives a person whose browser holds nothing. An error in any console fails the test.

    The tab may have served an earlier test, unless it is `fresh` or has options of its own.
    """
    people = []

    def arrive(url=None, device=condition.device, locale="en-GB", fresh=False, **options):
        spares = [] if url or fresh or options else spare_tabs["is_mobile" in device, locale]
        if spares:
            person = spares.pop().start_afresh().resize(device)
        else:
            person = Person(browser, url or network.url, device, locale, **options)
        people.append((person, None if url or fresh or options else spares))
        return person

    network.become(condition.delay, condition.broken)
    yield arrive
    network.become()
    errors = [error for person, _ in people for error in person.errors]
    for person, spares in people:
        if spares is None:
            person.context.close()
        else:
            spares.append(person.walk_away())
    assert [error for error in errors if not (condition.broken and BROKEN_OFF.search(error))] == []


@pytest.fixture
def players(api):
    return api.players(2)


@pytest.fixture
def turn(api, players):
    """A PLAGA match just dealt: the player to move, and its view."""
    return reach(api, players, bool)


@pytest.fixture
def finished(api, players):
    match = api.started(*players)["id"]
    api.play(match, players, moves=4)
    return players[1].command(match, "resign")["view"]
