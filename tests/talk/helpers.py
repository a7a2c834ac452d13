from tests.support.api import ok

BLOCKS = "/v1/players/me/blocks"
# Each must stay text, and stay in its box.
UNRULY = [
    '<img src=x onerror=alert(1)>"><script>alert(2)</script>&lt; ${x}',
    "\u2069\u202egnirts desrever \u2067\u202b שלום \u2028 and on",
    "W" * 280,
    "Z" + "\u0301\u0316" * 130,
    "﷽" * 40,
]


def say(player, match, text, key=None):
    headers = {"Idempotency-Key": key} if key else None
    return player.post(f"/v1/matches/{match}/messages", {"text": text}, headers)


def messages(caller, match, **query):
    return caller.get(f"/v1/matches/{match}/messages", **query)


def texts(caller, match, **query):
    return [each["text"] for each in ok(messages(caller, match, **query))["items"]]


def said_on(stream, count):
    """The next messages of a player's stream, past its views."""
    told = (each for each in stream if each["type"] == "message")
    return [next(told)["message"]["text"] for _ in range(count)]


def block(player, other):
    assert player.put(f"{BLOCKS}/{other.id}").status_code == 204


def unblock(player, other):
    assert player.request("DELETE", f"{BLOCKS}/{other.id}").status_code == 204


def blocked_by(player):
    return [each["id"] for each in ok(player.get(BLOCKS))["items"]]


def report(player, match, other, reason="Insults"):
    return player.post(f"/v1/matches/{match}/reports", {"player_id": other.id, "reason": reason})


def reports_of(operator, match):
    found = ok(operator.get("/v1/admin/reports"))["items"]
    return [each for each in found if each["match_id"] == match]
