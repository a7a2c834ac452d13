from tests.api.helpers import NO_MATCH, refused_for
from tests.support.api import Caller, ok, problem
from tests.talk.helpers import block, report, reports_of, say


def test_the_operator_reads_a_report_with_the_messages_even_after_a_block(api, operator, ana, beto):
    match = api.started(ana, beto)["id"]
    said = [ok(say(each, match, f"I am {each.name}"), 201) for each in (beto, ana)]
    block(ana, beto)

    made = ok(report(ana, match, beto, " Insults "), 201)

    facts = {"match_id": match, "reporter_id": ana.id, "player_id": beto.id, "reason": "Insults"}
    assert made == {"id": made["id"], "created_at": made["created_at"], **facts}
    more = {"reporter_name": "Ana", "player_name": "Beto", "banned": False, "messages": said}
    assert reports_of(operator, match) == [made | more]
    ok(operator.request("PATCH", f"/v1/admin/players/{beto.id}", json={"banned": True}))
    assert reports_of(operator, match) == [made | more | {"banned": True}]


def test_the_same_report_is_made_once_and_another_reason_is_kept(api, operator, ana, beto):
    match = api.lobby(ana, beto)["id"]

    assert ok(report(ana, match, beto), 201) == ok(report(ana, match, beto), 201)
    ok(report(ana, match, beto, "And threats"), 201)

    first = ok(operator.get("/v1/admin/reports", limit=1))
    second = ok(operator.get("/v1/admin/reports", limit=1, cursor=first["next"]))
    assert [it["items"][0]["reason"] for it in (first, second)] == ["And threats", "Insults"]


def test_only_the_seated_report_and_only_one_who_sits_or_has_spoken(api, ana, beto, caro):
    match = api.lobby(ana, beto)["id"]
    ok(say(beto, match, "an insult"), 201)
    beto.command(match, "leave")

    ok(report(ana, match, beto), 201)
    assert problem(report(caro, match, ana)) == (403, "not_your_seat")
    for nobody in (ana, caro, Caller(None, id=NO_MATCH), Caller(None, id="x")):
        refused_for(report(ana, match, nobody), "player_id")
    for reason in (" ", "x" * 501):
        refused_for(report(ana, match, beto, reason), "reason")


def test_talking_on_does_not_push_the_cause_out_of_a_report(api, operator, ana, beto):
    match = api.lobby(ana, beto)["id"]
    ok(say(beto, match, "an insult"), 201)
    ok(report(ana, match, beto), 201)

    for _ in range(70):
        ok(say(beto, match, "filler"), 201)

    [shown] = reports_of(operator, match)
    assert [each["text"] for each in shown["messages"]] == ["an insult"] + ["filler"] * 49


def test_twenty_an_hour(start_node):
    node = start_node(rate_limits=True)
    ana, beto = node.players(2)
    match = node.lobby(ana, beto)["id"]
    for number in range(20):
        ok(report(ana, match, beto, f"reason {number}"), 201)

    assert problem(report(ana, match, beto)) == (429, "rate_limited")
    ok(report(ana, match, beto, "reason 0"), 201)
