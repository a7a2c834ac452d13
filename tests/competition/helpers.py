from tests.support.api import ok
from tests.support.tools import eventually

TERMS = {"name": "Cup", "game": "plaga", "format": "round_robin", "seats": 2, "turn_seconds": 600}


def ratings_of(player):
    return ok(player.get(f"/v1/players/{player.id}"))["ratings"]


def matches_counted(player):
    """In each game that it has a rating in, which may be none yet."""
    return [rating["matches"] for rating in ratings_of(player)]


class Cup:
    def __init__(self, creator, *entrants, **terms):
        self.creator, self.players = creator, {each.id: each for each in entrants}
        self.id = ok(creator.post("/v1/tournaments", TERMS | terms), 201)["id"]
        self.path = f"/v1/tournaments/{self.id}"
        for each in entrants:
            ok(each.post(f"{self.path}/entries"), 201)

    def start(self):
        assert ok(self.creator.post(f"{self.path}/start"))["round"] == 1
        return self

    def read(self):
        return ok(self.creator.get(self.path))

    def matches(self):
        found, cursor = [], None
        while True:
            page = ok(self.creator.get(f"{self.path}/matches", limit=3, cursor=cursor))
            found += page["items"]
            if not (cursor := page["next"]):
                return found

    def round(self, number, count):
        def made():
            return [each for each in self.matches() if each["round"] == number]

        eventually(lambda: len(made()) == count)
        return made()

    def begin(self, match):
        """The match's players, in the order of their seats."""
        players = [self.players[each] for each in match["invited"]]
        for each in reversed(players):
            ok(each.post(f"/v1/matches/{match['id']}/join"))
        eventually(lambda: self.creator.view(match["id"])["status"] == "playing")
        return players

    def points(self):
        return {each["name"]: each["points"] for each in self.read()["standings"]}

    def ranks(self):
        return {each["name"]: each["rank"] for each in self.read()["standings"]}

    def standing(self, player):
        return next(it for it in self.read()["standings"] if it["player_id"] == player.id)

    def finished(self):
        eventually(lambda: self.read()["status"] == "finished")
        return self.points()
