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


def ask_for_rivals(player, **terms):
    return player.post("/v1/seeks", {"game": "plaga", "seats": 2, "turn_seconds": 30} | terms)


def seek(player, **terms):
    return ok(ask_for_rivals(player, **terms), 201)


def seeks(player):
    return ok(player.get("/v1/seeks"))["items"]


def ids(items):
    return [item["id"] for item in items]
