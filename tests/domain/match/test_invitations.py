"""Invitations, barring, and what the operator does to a match."""

from functools import partial

import pytest

from domain.instants import later
from domain.match import clock
from domain.match.commands import (
    SERVER,
    Abandon,
    AddBot,
    Decline,
    Join,
    Leave,
    RemoveSeat,
    Resign,
    Start,
)
from domain.match.interventions import abandon_act, withdrawal_act
from domain.match.invitations import decline_act
from domain.match.views import summary
from domain.refusals import IllegalMove, InvalidInput
from tests.audit.recording import Recording, detail, verdict
from tests.audit.test_transcript import story
from tests.clients.rebuilding import assert_rebuilds
from tests.domain.match.given import CAZADOR, NOON, lobby, player, started

BETO, CARO = player("Beto").id, player("Caro").id


def invitation(*joined, **settings):
    return lobby(*joined, invite=(BETO, CARO), **settings)


def names(played):
    return [seat.name for seat in played.match.seats]


def test_it_starts_when_the_last_has_joined_with_its_seats_in_the_order_asked():
    played = invitation("Caro", bots=("easy",), tag="final", rated=True)
    assert summary(played.match).invited == (BETO,)
    assert not played.server(clock.start_act)

    played.join("Beto")
    played.time_out()

    assert played.now == NOON
    assert played.events[0].order == (0, 3, 2, 1)
    assert (played.match.status, played.match.host) == ("playing", None)
    assert names(played) == ["Ana", "Beto", "Caro", "Bot 1"]
    assert_rebuilds(played.steps)


@pytest.mark.parametrize(("creator", "by"), [(player("Ana"), "player"), (SERVER, "server")])
def test_an_arranger_takes_no_seat(creator, by):
    played = invitation("Caro", "Beto", creator=creator, seated=False)
    played.server(clock.start_act)

    assert (played.log[0].by, played.log[0].seat, names(played)) == (by, None, ["Beto", "Caro"])


def test_the_entropy_of_the_last_to_join_changes_the_deal():
    def deal(entropy):
        played = invitation("Beto")
        played.join("Caro", entropy)
        played.server(clock.start_act)
        return played.match.game_state.hands

    assert deal("heads") != deal("tails")


def test_only_those_invited_join_or_decline_and_nobody_is_host():
    played = invitation("Beto")

    assert played.refuses(2, Join(player("Dani"))) == "not_invited"
    assert played.refuses(None, Decline(0)) == played.refuses(None, Decline(2)) == "wrong_actor"
    assert {played.refuses(0, each) for each in (Start(), AddBot(), RemoveSeat(1))} == {"not_host"}
    assert played.refuses(None, Start(), by="server") == "too_early"


@pytest.mark.parametrize("who", [BETO, CARO], ids=["seated", "yet to answer"])
def test_whoever_declines_ends_it(who):
    played = invitation("Beto")

    played.server(lambda match, at: decline_act(match, who, at))

    assert (played.match.result.reason, played.match.declined_by) == ("declined", who)
    assert summary(played.match).invited == ()


@pytest.mark.parametrize(("settings", "seconds"), [({}, 86_400), ({"lobby_seconds": 20}, 20)])
def test_an_invitation_waits_so_long_in_all(settings, seconds):
    played = invitation(**settings)
    played.wait(10)
    played.join("Beto")

    played.time_out()

    assert (played.now, played.match.result.reason) == (later(NOON, seconds), "unanswered")


def test_a_room_may_lie_idle_so_long_since_its_last_entry():
    played = lobby(lobby_seconds=20)
    played.wait(10)
    played.join("Beto")

    played.time_out()

    assert (played.now, played.match.result.reason) == (later(NOON, 30), "idle")


@pytest.mark.parametrize(
    ("settings", "field"),
    [
        ({"invite": (BETO, BETO)}, "invite"),
        ({"invite": (player("Ana").id,)}, "invite"),
        ({"invite": (BETO,), "seated": False}, "invite"),
        ({"invite": (BETO, CARO), "game": CAZADOR}, "invite"),
        ({"invite": (BETO,), "local_players": ("Uno",)}, "local_players"),
        ({"seated": False}, "seated"),
        ({"bots": ("easy",) * 6}, "bots"),
    ],
)
def test_seats_that_cannot_be_filled_are_refused_by_field(settings, field):
    with pytest.raises(InvalidInput) as refused:
        lobby(**settings)

    assert refused.value.path == field


def test_version_1_takes_no_new_input():
    assert lobby("Beto", match_version=1).refuses(0, RemoveSeat(1, bar=True)) == "invalid_request"
    with pytest.raises(IllegalMove):
        invitation(match_version=1)


@pytest.mark.parametrize(("bar", "refusal"), [(True, "barred"), (False, None)])
def test_a_barred_player_cannot_come_back(bar, refusal):
    played = lobby("Beto")

    played.send(0, RemoveSeat(1, bar=bar))

    assert played.refuses(1, Join(player("Beto"))) == refusal


@pytest.mark.parametrize("match_version", [1, 2])
@pytest.mark.parametrize("in_play", [False, True])
def test_the_operators_acts_verify_and_are_told_as_the_operators(match_version, in_play):
    recording = Recording("plaga", ["Ana", "Beto", "Caro"], match_version=match_version)
    match = (recording.start() if in_play else recording).match
    recording.record(withdrawal_act(match.seats[1].player_id, match, match.at, by_operator=True))

    export = recording.record(abandon_act("voided", recording.match, match.at)).export()

    assert [(each["by"], each["command"]) for each in export["entries"][-2:]] == [
        ("server", {"type": "resign", "cause": "removed"}),
        ("server", {"type": "abandon", "cause": "voided"}),
    ]
    assert summary(recording.match).voided
    assert verdict(export).valid
    assert "The operator removed a player" in detail(verdict(export), "rules")
    assert "The operator voided the match" in detail(verdict(export), "rules")
    assert f"{match.version + 1}. The operator removes Beto." in story(recording)


def test_only_the_server_gives_a_cause():
    played = started("Beto")

    assert played.refuses(0, Resign("removed")) == "wrong_actor"
    assert played.refuses(0, Resign("")) == "wrong_actor"
    assert played.refuses(0, Resign("other"), by="server") == "wrong_actor"
    assert played.refuses(0, Abandon("voided")) == "wrong_actor"
    assert played.refuses(0, Abandon("voided"), by="server") == "wrong_actor"
    assert played.refuses(None, Abandon("removed", 0), by="server") == "wrong_actor"


@pytest.mark.parametrize("by_operator", [False, True])
@pytest.mark.parametrize(
    ("make", "who", "reason"),
    [
        (lambda: lobby(local_players=("Uno", "Dos")), player("Ana").id, "empty"),
        (lambda: started(local_players=("Uno", "Dos", "Tres")), player("Ana").id, "last_standing"),
        (invitation, BETO, "declined"),
        (lambda: invitation("Beto"), BETO, "declined"),
    ],
)
def test_a_withdrawal_takes_every_seat_of_the_player(make, who, reason, by_operator):
    played = make()

    while played.server(partial(withdrawal_act, who, by_operator=by_operator)):
        assert played.log[-1].by == ("server" if by_operator else "player")
        assert not by_operator or not isinstance(played.log[-1].command, Leave | Decline)

    assert played.match.result.reason == reason
