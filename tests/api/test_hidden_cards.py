"""Two matches that differ only in hidden cards look the same on every route, at every version."""

import re
from random import Random

import pytest

from domain.fairness.chance import Chance
from tests.admin.keys import operator_of
from tests.api.helpers import both_games, on_turn, plain_move, without
from tests.api.routes import ALL, ask, of_a_match
from tests.feed.helpers import FEED, following, items_of, latest
from tests.support.api import ok
from tests.support.signing import signers

pytestmark = pytest.mark.slow

# By the length of what is shuffled: the places whose cards neither Ana nor a spectator gets to see.
# Beto is dealt 3 to 5 of PLAGA's cards, and draws the only ROMPEPELOTAS that is drawn.
HIDDEN = {
    70: [4, 5, *range(12, 70)],
    24: [*range(4, 12), *range(16, 24)],
    8: [*range(8)],
}
DICE = 37  # With these, Beto wins CAZADOR's first two duels.
HASHES_AND_IDS = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{12,}")
READS = [each for each in ALL if each.method == "GET" and of_a_match(each)]


def stacked(hidden_reversed):
    class Stacked(Chance):
        """The same dice in every match. The cards keep their order, but for the hidden ones."""

        def __init__(self, seed, entropy, version):
            self._random = Random(f"{DICE} {version}")

        def below(self, n):
            return self._random.randrange(n)

        def shuffle(self, items):
            cards = list(items)
            places = HIDDEN[len(cards)]
            moved = dict(zip(places, places[::-1], strict=True)) if hidden_reversed else {}
            return tuple(cards[moved.get(place, place)] for place in range(len(cards)))

    return Stacked


def shown(response):
    headers = {k: v for k, v in response.headers.items() if k not in ("date", "x-request-id")}
    body = response.text if response.is_stream_consumed else None
    return f"{response.status_code} {headers} {body}"


def all_that_is_read(caller, match):
    path, last = f"/v1/matches/{match}", caller.view(match)["version"]
    answers = [caller.get(path, version=version) for version in range(1, last + 1)]
    answers += [caller.get(f"{path}/log"), caller.get(f"{path}/transcript", lang="es")]
    with caller.stream(match, after=0) as stream:
        updates = [str(next(stream)) for _ in range(last)]
    return [*map(shown, answers), *updates]


def across_matches(ana, node, operator, match, after):
    """What the routes that are not one match's tell of this one."""
    sent = items_of(operator, match, 1) + items_of(ana, match, 1)
    with following(ana, lang="es") as mine, following(node, f"{FEED}/stream", after=after) as feed:
        sent += [next(mine), next(item for item in feed if item["match_id"] == match)]
    return [str(without(each, "position")) for each in sent]


def play(node, game):
    """Gives all that Ana and a spectator were sent, and Beto's hand."""
    ana, beto = signers(node, "Ana", "Beto")
    operator = operator_of(node)
    after = latest(operator)
    view = node.started(ana, beto, game=game, public=True, signed=True)
    match, sent = view["id"], []
    with following(ana) as stream:
        streamed = [next(stream)]
        for _ in range(2):
            mover = on_turn(node.view(match), ana, beto)[0]
            answer = mover.send(match, plain_move(mover.view(match)))
            ok(answer)
            sent += [shown(answer)] if mover is ana else []
            streamed.append(next(stream))

    sent += [str(streamed)]
    sent += across_matches(ana, node, operator, match, after)
    sent += [shown(ask(caller, read, view)) for caller in (ana, node) for read in READS]
    sent += [shown(ana.get("/v1/players/me/matches"))]
    sent += all_that_is_read(ana, match) + all_that_is_read(node, match)
    hand = beto.view(match)["table"]["hand"]
    # Ana resigns, since in PLAGA that shows a hand. Only the export is unmasked afterwards.
    sent += [shown(ana.send(match, "resign"))]
    with following(ana, last_event_id=stream.last_id) as resumed:
        sent += [str(next(resumed))]
    sent += all_that_is_read(ana, match) + all_that_is_read(node, match)
    # A signature confirms a guess at its move. It would pass for a hash below, so look for it here.
    signatures = [
        each["signature"] for each in ok(ana.get(f"/v1/matches/{match}/export"))["signatures"]
    ]
    assert len(signatures) == 4
    assert not [each for each in signatures if each in str(sent)]
    return [HASHES_AND_IDS.sub("…", each) for each in sent], hand


@both_games
def test_dealing_the_hidden_cards_differently_changes_nothing_that_is_sent(
    timed, monkeypatch, game
):
    monkeypatch.setattr("domain.match.state.Chance", stacked(hidden_reversed=False))
    sent, betos_hand = play(timed, game)
    monkeypatch.setattr("domain.match.state.Chance", stacked(hidden_reversed=True))
    sent_again, betos_other_hand = play(timed, game)

    assert betos_hand != betos_other_hand
    assert sent == sent_again
