"""Both libraries, on a network that fails and against a server that dies or goes back."""

import time
from collections import Counter
from itertools import pairwise

import pytest

from tests.clients.library import Problem, checks_of
from tests.clients.relay import CUT, refusal, relay_to
from tests.support.api import Api, ok
from tests.support.server import tapete
from tests.support.tools import eventually, free_port


class Table:
    """Two players of the library, and all that the first was shown and either was answered."""

    def __init__(self, library, url, **settings):
        self.players = [library.connect(url, name=name) for name in ("Ana", "Beto")]
        first = self.players[0].create(game="plaga", signed=True, **settings)
        self.matches = [first, self.players[1].join(first.code)]
        self.updates, self.seen, self.made = first.updates(), [], []
        self.view = self.hear(2)
        self.made.append(first.start()["version"])

    def hear(self, version):
        while not self.seen or self.seen[-1]["version"] < version:
            self.seen.append(self.updates.next())
        return self.seen[-1]["view"]

    def move(self, times=1):
        for _ in range(times):
            match = self.matches[self.hear(self.made[-1])["awaiting"][0]]
            view = match.view()
            move = {"type": "plaga.compost", "cards": view["table"]["hand"][:1]}
            self.made.append(match.play(move, view)["version"])

    def assert_ends_whole(self, folder):
        self.made.append(self.matches[1].resign()["version"])
        self.seen += self.updates
        last = self.made[-1]

        assert [update["version"] for update in self.seen] == list(range(2, last + 1))
        assert self.made == list(range(3, last + 1))
        for match in self.matches:
            evidence = match.evidence()
            assert set(checks_of(evidence, folder).values()) == {True}
            assert [each["hash"] for each in evidence["export"]["entries"][1:]] == [
                update["view"]["hash"] for update in self.seen
            ]


def test_every_answer_is_cut_once(library, relay, tmp_path):
    tries = Counter()

    def cut_the_first(request):
        tries[request.line, request.key] += 1
        return CUT if tries[request.line, request.key] == 1 else None

    relay.meddle = cut_the_first
    table = Table(library, relay.url)
    table.move(3)

    table.assert_ends_whole(tmp_path)
    assert {count for (_, key), count in tries.items() if key} == {2}
    assert len(table.players[0].request("GET", "/v1/players/me/matches")["items"]) == 1


def test_it_waits_as_long_as_it_is_told_and_keeps_its_key(library, relay, tmp_path):
    table = Table(library, relay.url)
    problem = "Content-Type: application/problem+json"
    answers = [
        refusal(429, "Retry-After: 1", problem, body=b'{"code": "rate_limited"}'),
        refusal(503, "Retry-After: 1"),
        refusal(404),
    ]
    relay.requests.clear()
    relay.meddle = lambda request: answers.pop(0) if request.key and answers else None

    table.move()

    tries = [each for each in relay.requests if each.key]
    assert (len(tries), len({(each.key, str(each.body)) for each in tries})) == (4, 1)
    assert all(later.at - earlier.at >= 1 for earlier, later in pairwise(tries[:3]))
    table.assert_ends_whole(tmp_path)


@pytest.mark.parametrize(
    "answer",
    [
        refusal(503, "Retry-After: 1"),
        refusal(200, "Content-Type: text/event-stream", body=b"retry: 1000\n"),
    ],
    ids=["Retry-After", "retry"],
)
def test_so_does_a_stream(library, relay, api, ana, answer):
    match, answers = ana.create()["id"], [answer]
    relay.meddle = lambda request: answers.pop() if "/stream" in request.line and answers else None

    assert library.connect(relay.url).match(match).updates().next()["version"] == 1

    first, second = (each.at for each in relay.requests if "/stream" in each.line)
    assert second - first >= 1


def test_a_long_wait_and_a_lasting_fault_are_the_callers_to_know(library, relay):
    me, problem = library.connect(relay.url, name="Ana"), "Content-Type: application/problem+json"
    for status, code, wait, tries in (
        (429, "rate_limited", 3600, 1),
        (500, "internal_error", 0, 3),
    ):
        body = f'{{"code": "{code}"}}'.encode()
        answer = refusal(status, problem, f"Retry-After: {wait}", body=body)
        relay.meddle, relay.requests = lambda _, answer=answer: answer, []

        with pytest.raises(Problem) as refused:
            me.create(game="plaga")

        assert (refused.value.code, refused.value.retry_after or 0) == (code, wait)
        assert len(relay.requests) == tries


def test_no_turn_is_lost_when_the_open_connections_go_silent(library, relay, api, tmp_path):
    table = Table(library, relay.url, turn_seconds=30)
    table.hear(3)

    relay.go_silent()
    table.move(2)

    table.assert_ends_whole(tmp_path)
    assert {entry["by"] for entry in api.log(table.matches[0].id)} == {"player"}


def test_a_node_is_killed_and_the_database_moved(library, start_server, empty_database, tmp_path):
    server = start_server()
    with relay_to(server) as relay:
        table = Table(library, relay.url)
        table.move(2)

        server.kill()
        moving = table.matches[0].begin("view")
        server.start()
        moving.answer()
        table.move(2)

        server.stop()
        relay.port = restored(server, start_server, empty_database, tmp_path, "--nothing-lost").port
        table.move(2)

        table.assert_ends_whole(tmp_path)


def restored(server, start_server, database_url, folder, *flags):
    if not (backup := folder / "backup").exists():
        assert tapete("backup", backup, "--database-url", server.database_url).returncode == 0
    assert tapete("restore", backup, "--database-url", database_url, *flags).returncode == 0
    return start_server(database_url=database_url)


def test_a_restore_that_lost_moves_is_reported(library, start_server, empty_database, tmp_path):
    server = start_server()
    with relay_to(server) as relay:
        table, idle = Table(library, relay.url), Table(library, relay.url)
        (ana, _), (match, _) = table.players, table.matches
        assert tapete("backup", tmp_path / "backup", "--database-url", server.database_url).stdout
        table.move(3)
        stale, never_made = table.hear(6), ana.create(game="plaga")
        news, lost = ana.updates(), never_made.updates()
        assert {news.next()["view"]["id"] for _ in range(2)} == {match.id, never_made.id}
        lost.next()
        eventually(
            lambda: 6 in [each["version"] for it in table.matches for each in it.kept()["receipts"]]
        )

        server.kill()
        relay.port = restored(server, start_server, empty_database, tmp_path).port

        for going_on in (
            table.updates.next,
            lost.next,
            lambda: match.play({"type": "resign"}, stale),
        ):
            with pytest.raises(Problem, match=r"^history_changed"):
                going_on()
        told = [news.next() for _ in range(3)]
        assert {each.get("match_id") for each in told[:2]} == {match.id, never_made.id}
        [present] = match.updates()
        assert told[2]["view"] == present["view"]
        assert (present["version"], present["view"]["result"]["reason"]) == (4, "restored")
        # The receipts show what was lost, and where nothing was, all is proven.
        checks = checks_of(match.evidence(), tmp_path)
        assert [name for name in checks if not checks[name]] == ["receipts"]
        assert [update["version"] for update in idle.updates] == [3, 4]
        assert set(checks_of(idle.matches[0].evidence(), tmp_path).values()) == {True}


def test_my_stream_tells_what_closed_while_it_was_away(library, relay, api, beto):
    me = library.connect(relay.url, name="Ana")
    room, invitation = beto.create(), beto.create(invite=[me.id])["id"]
    me.join(room["code"])
    cut = []
    relay.meddle = lambda request: refusal(502) if cut and "/stream" in request.line else None
    news = me.updates()
    assert [news.next()["type"] for _ in range(2)] == ["match", "invitation"]

    cut.append(True)
    relay.hang_up()
    beto.command(invitation, "leave")
    beto.command(room["id"], {"type": "remove_seat", "seat": 1}, expected_version=2)
    cut.clear()

    unseated, closed = news.next(), news.next()
    assert (unseated["view"]["id"], unseated["view"]["you"]) == (room["id"], None)
    assert (closed["match"]["id"], closed["open"]) == (invitation, False)


def test_the_feed_from_now_misses_nothing_across_a_crash(library, start_server):
    server, other = start_server(), start_server()
    with Api(other.url) as api:
        feed = library.connect(server.url).feed(type="match_started")
        first = feed.begin("next")
        eventually(lambda: "/v1/feed/stream" in server.log)
        time.sleep(0.2)  # For its opening `id` to arrive.

        server.kill()
        matches = [api.started(*api.players(2), public=True)["id"] for _ in range(2)]
        server.start()

        assert [first.answer()["match_id"], feed.next()["match_id"]] == matches


@pytest.mark.parametrize(
    ("route", "field", "forged"),
    [
        ("/join", "entropy", "loaded"),
        ("/join", "entropy", None),
        ("/join", "key", "ab" * 32),
        ("/join", "key", None),
        ("/v1/matches ", "key", "ab" * 32),
    ],
)
def test_what_is_not_recorded_as_sent_is_reported(library, relay, beto, route, field, forged):
    me = library.connect(relay.url, name="Ana")
    relay.meddle = lambda request: (
        request.body.update({field: forged}) if route in request.line else None
    )

    with pytest.raises(Problem, match=f"^not_as_sent: .* the {field} "):
        me.join(beto.create()["code"]) if route == "/join" else me.create(game="plaga")


def test_so_is_a_start_with_other_entropy(library, relay):
    match = library.connect(relay.url, name="Ana").create(game="plaga", bots=["easy"])

    def load_the_deal(request):
        if request.key:
            request.body.update(signature=None, command={"type": "start", "entropy": "loaded"})

    relay.meddle = load_the_deal
    with pytest.raises(Problem, match=r"^not_as_sent"):
        match.start()


def test_a_join_that_was_given_up_on_raises_no_false_alarm(library, relay, api, beto):
    me, lobby = library.connect(relay.url, name="Ana"), beto.create()
    relay.meddle = lambda _: CUT
    joining = me.begin("join", lobby["code"])
    eventually(lambda: len(api.view(lobby["id"])["seats"]) == 2)
    joining.abort()
    with pytest.raises(Problem, match=r"^cancelled"):
        joining.answer()
    relay.meddle = lambda _: None

    again = [me.begin("join", f" {lobby['code'].lower()} ") for _ in range(2)]

    assert {each.answer().id for each in again} == {me.join(lobby["code"]).id} == {lobby["id"]}


def test_a_delete_whose_answer_was_lost_is_done(library, relay):
    me, cuts = library.connect(relay.url, name="Ana"), [CUT]
    terms = {"game": "cazador", "seats": 2, "turn_seconds": 86400}
    seek = me.request("POST", "/v1/seeks", body=terms)
    relay.meddle = lambda _: cuts.pop() if cuts else None

    assert me.request("DELETE", "/v1/seeks/{id}", id=seek["id"]) is None
    with pytest.raises(Problem, match=r"^not_found"):
        me.request("DELETE", "/v1/seeks/{id}", id=seek["id"])


def test_a_wrong_address_is_told_and_not_waited_for(library, relay, api):
    nobody = library.begin("connect", f"http://127.0.0.1:{free_port()}", name="Ana")
    relay.meddle = lambda _: refusal(200, "Content-Type: text/html", body=b"<h1>Hello</h1>")

    with pytest.raises(Problem, match=r"^not_tapete"):
        library.connect(relay.url, name="Ana")
    with pytest.raises(Problem, match="must start with http"):
        library.connect("localhost:8000")
    with pytest.raises(Problem, match=r"^unreachable"):
        nobody.answer()
    me = library.connect(f"{api.url}/v1/", name="Ana")
    assert ok(api.get(f"/v1/players/{me.id}"))["name"] == "Ana"
