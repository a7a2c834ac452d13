import pytest

from tests.web.browser import Person, chromium
from tests.web.positions import reach


# Not for the whole session: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def newcomer(browser, server):
    """Each call gives a person with a fresh profile. An error in any console fails the test."""
    people = []

    def arrive(url=server.url, **options):
        people.append(Person(browser, url, **options))
        return people[-1]

    yield arrive
    errors = [error for person in people for error in person.errors]
    for person in people:
        person.context.close()
    assert errors == []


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
