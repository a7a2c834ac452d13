from contextlib import contextmanager

from tests.support.api import ok


def invite(inviter, *players, key=None, **settings):
    body = {"game": "plaga", "invite": [player.id for player in players], **settings}
    return inviter.post("/v1/matches", body, {"Idempotency-Key": key} if key else None)


def invited(inviter, *players, **settings):
    return ok(invite(inviter, *players, **settings), 201)["id"]


def join(player, match, **body):
    return player.post(f"/v1/matches/{match}/join", body or None)


def decline(player, match):
    return player.post(f"/v1/matches/{match}/decline")


def invitations(player, **query):
    return ok(player.get("/v1/players/me/invitations", **query))["items"]


def ids(items):
    return [item["id"] for item in items]


@contextmanager
def own_stream(player):
    with player.http.stream("GET", "/v1/players/me/stream", headers=player.headers) as response:
        assert response.status_code == 200
        yield response
