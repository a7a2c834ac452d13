"""Input as clients really send it, and answers as they really read them."""

import json
from urllib.parse import urljoin

import httpx
import pytest
from httpx_sse import connect_sse
from litestar.exceptions import NotAuthorizedException, PermissionDeniedException

from domain.codes import Code
from tests.api.helpers import NO_MATCH, both_games, finished, small_deck, versions
from tests.support.api import Api, Caller, ok, problem
from tests.support.database import sql


class Godot(Caller):
    """Writes every number as a float."""

    def post(self, path, body=None, headers=None):
        floats = json.loads(json.dumps(body), parse_int=float)
        return super().post(path, floats, headers)

    def send(self, match, command, **envelope):
        version = self.view(match)["version"]
        return super().send(match, command, **{"expected_version": version} | envelope)


@both_games
@pytest.mark.slow
def test_a_client_that_writes_every_number_as_a_float_plays_a_whole_match(api, game):
    players = [Godot(api.http, each.token, each.id) for each in api.players(2)]
    options = {"deck": small_deck()} if game == "cazador" else {}
    match = api.started(*players, game=game, turn_seconds=60, options=options)["id"]

    assert api.play(match, players, seed=1)["status"] == "finished"
    assert ok(api.get(f"/v1/matches/{match}/audit"))["valid"]
    stored = json.loads(api.get(f"/v1/matches/{match}/export").text, parse_float=pytest.fail)
    assert stored["entries"][0]["command"]["turn_seconds"] == 60


@pytest.mark.parametrize(
    "keys",
    [('"abc"', "abc"), ("abc", '"abc"'), ('a"\\', r'"a\"\\"'), ("k" * 128, f'"{"k" * 128}"')],
)
def test_an_idempotency_key_is_the_same_in_quotes_or_bare(ana, keys):
    made = [ana.post("/v1/matches", {"game": "plaga"}, {"Idempotency-Key": key}) for key in keys]
    assert ok(made[0], 201) == ok(made[1], 201)

    first, again = (ana.command(made[0].json()["id"], "add_bot", key=key) for key in keys)
    assert first == again


def test_httpx_sse_sees_only_updates_and_resumes_whole_across_restarts(start_server):
    watched, other = start_server(), start_server()
    with Api(other.url) as api, httpx.Client(trust_env=False, verify=False) as http:
        players = api.players(2)
        match = api.started(*players, game="cazador")["id"]
        url, seen = f"{watched.url}/v1/matches/{match}/stream", []

        def follow(meanwhile):
            headers = {"Last-Event-ID": seen[-1].id if seen else "0"}
            with connect_sse(http, "GET", url, headers=headers) as source:
                meanwhile()
                seen.extend(source.iter_sse())

        for moves in (0, 2):
            follow(watched.stop)
            if moves:
                api.play(match, players, moves=moves)
            watched.start()
        follow(lambda: players[0].command(match, "resign"))

        assert versions(event.json() for event in seen) == versions(api.log(match))


def test_lang_fills_the_words_of_views_and_streams_for_each_who_asks(api, ana, beto):
    match = api.lobby(ana, beto)["id"]
    with ana.stream(match, lang="es") as spanish, ana.stream(match) as wordless:
        next(spanish), next(wordless)
        ana.start(match)
        assert next(spanish)["view"] == ana.view(match, lang="es") != ana.view(match, lang="en")
        assert next(wordless)["view"]["words"] is None
    tags = {ana.get(f"/v1/matches/{match}", lang=lang).headers["etag"] for lang in ("es", "en")}
    assert len(tags) == 2


def test_a_problem_follows_lang_on_any_route_and_a_400_names_its_field(api, ana):
    def told(answer):
        return answer.json()["field"], answer.json()["detail"]

    assert told(ana.post("/v1/matches?lang=es", {"game": "plaga", "turn_seconds": 0})) == (
        "turn_seconds",
        "turn_seconds: de 1 a 604800 (un número entero), o null",
    )
    assert told(api.get("/v1/matches", limit=0, lang="es")) == (
        "limit",
        "limit: de 1 a 200 (un número entero)",
    )
    assert told(api.request("POST", "/v1/players?lang=es", content='{"name": "A"\n"x": 1}')) == (
        None,
        "JSON no válido en la línea 2, columna 1: falta una coma, o cerrar una llave o un corchete",
    )
    for path, code in [
        ("/nowhere", Code.NOT_FOUND),
        ("/v1/players/me", Code.UNAUTHENTICATED),
        (f"/v1/matches/{NO_MATCH}/export", Code.MATCH_NOT_FOUND),
    ]:
        assert told(api.get(path, lang="es")) == (None, code.spanish)
        assert told(api.get(path, lang="fr")) == told(api.get(path)) != (None, code.spanish)
    assert all(code.spanish for code in Code)


@pytest.mark.parametrize("read", ["", "/log", "/transcript", "/stream"])
def test_a_version_with_another_hash_or_none_at_all_is_a_changed_history(api, ana, beto, read):
    match = finished(api, ana, beto)
    path, right = f"/v1/matches/{match}{read}", api.view(match, version=2)["hash"]

    assert api.get(path, after=2, after_hash=right).status_code == 200
    for after in (3, 99):
        assert problem(api.get(path, after=after, after_hash=right)) == (409, "history_changed")
    assert api.get(path, after_hash=right).json()["field"] == "after_hash"


def test_an_eventsource_keeps_its_first_hash_as_it_moves_on(api, ana, beto):
    match = finished(api, ana, beto)
    first, later = (api.view(match, version=version)["hash"] for version in (1, 3))

    def status(last, **query):
        return api.get(f"/v1/matches/{match}/stream", {"Last-Event-ID": last}, **query).status_code

    assert status("3", after=1, after_hash=first) == status("3", after_hash=later) == 200
    assert status("3", after_hash=first) == status("99", after=1, after_hash=first) == 409


def test_a_restore_under_a_running_node_ends_the_stream_and_is_told_on_resuming(start_node):
    node = start_node()
    ana = node.player()
    match = ana.create()["id"]
    backup, lost = ana.view(match)["hash"], ana.command(match, "add_bot")["view"]["hash"]
    with ana.stream(match) as stream:
        next(stream)
        sql(node.database_url, "DELETE FROM entries WHERE match_id = $1 AND version = 2", match)
        rewind = "UPDATE matches SET version = 1, hash = $2 WHERE match_id = $1"
        sql(node.database_url, rewind, match, backup)
        assert list(stream) == []

    ana.command(match, {"type": "add_bot", "level": "easy"})
    resumed = ana.get(f"/v1/matches/{match}/stream", after=2, after_hash=lost)
    assert problem(resumed) == (409, "history_changed")


def test_under_a_prefix_every_link_keeps_it(api, ana):
    made = ana.post("/v1/matches", {"game": "plaga"}, {"X-Forwarded-Prefix": "/cards/"})
    assert made.headers["location"] == f"/cards/v1/matches/{made.json()['id']}"
    odd = ana.post("/v1/matches", {"game": "plaga"}, {"X-Forwarded-Prefix": "//other.example"})
    assert odd.headers["location"].startswith("/v1/")

    assert '="/' not in api.get("/docs").text
    assert urljoin("/cards/docs/", api.get("/docs/").headers["location"]) == "/cards/docs"
    [server] = ok(api.get("/openapi.json"))["servers"]
    assert urljoin("/cards/openapi.json", server["url"]) == "/cards/"


def test_a_page_on_another_origin_can_read_the_servers_time(api):
    headers = api.get("/healthz").headers
    assert headers["date"]
    assert "Date" in headers["access-control-expose-headers"]


@pytest.mark.parametrize(
    ("raised", "answer"),
    [
        (NotAuthorizedException, (401, "unauthenticated")),
        (PermissionDeniedException, (403, "forbidden")),
    ],
)
def test_a_guard_may_refuse_in_litestars_own_way(start_node, raised, answer):
    async def guard(*_):
        raise raised

    assert problem(start_node(guards=[guard]).get("/v1/games")) == answer


@pytest.mark.parametrize(
    ("damage", "event"),
    [
        ("UPDATE entries SET events = '5' WHERE match_id = $1 AND version = 2", "match_damaged"),
        ("UPDATE matches SET game = 'truco' WHERE match_id = $1", "game_not_installed"),
    ],
)
def test_a_match_that_cannot_be_read_harms_only_itself_and_is_named_in_the_log(
    server, api, other, damage, event
):
    elsewhere = [each.via(other) for each in api.players(2)]
    harmed, sound = finished(other, *elsewhere), finished(other, *elsewhere)
    sql(server.database_url, damage, harmed)

    assert api.get(f"/v1/matches/{harmed}").is_error
    assert api.view(sound)["status"] == "finished"
    assert any(event in line and harmed in line for line in server.log.splitlines())
