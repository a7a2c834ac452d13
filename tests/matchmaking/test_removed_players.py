import uuid

import pytest

from app.features.presence import store
from tests.admin.keys import operator_of
from tests.api.helpers import finished
from tests.cli.running import on_database
from tests.matchmaking.helpers import decline, ids, invitations, invite, invited, seek, seeks
from tests.support.api import ok, problem
from tests.support.database import sql
from tests.support.tools import eventually

TABLES = ("invitations", "invitation_claims", "rematch_offers", "presence", "seeks", "jobs")


def test_an_erased_player_is_in_none_of_these_tables(node, ana, beto, caro):
    ok(beto.post(f"/v1/matches/{finished(node, ana, beto)}/rematch"))
    ok(decline(ana, invited(beto, ana)))
    invited(caro, ana)
    invited(ana, beto, caro, seated=False)
    seek(ana)

    def naming_her():
        asked = "SELECT FROM {} AS each WHERE each::text LIKE $1"
        return {
            name for name in TABLES if sql(node.database_url, asked.format(name), f"%{ana.id}%")
        }

    eventually(lambda: naming_her() == {"invitations", "rematch_offers", "presence", "seeks"})
    assert ana.request("DELETE", "/v1/players/me").status_code == 204
    eventually(lambda: not naming_her())


def test_a_node_that_has_not_heard_of_an_erasure_cannot_call_the_player_present(node, ana, beto):
    assert ana.request("DELETE", "/v1/players/me").status_code == 204
    late_node, places = str(uuid.uuid4()), {each.id: [store.ANYWHERE] for each in (ana, beto)}

    on_database(node.database_url, lambda database: store.amend(database, late_node, places))

    written = "DELETE FROM presence WHERE node_id = $1 RETURNING player_id::text"
    assert [row[0] for row in sql(node.database_url, written, late_node)] == [beto.id]


@pytest.mark.parametrize(("method", "body"), [("PATCH", {"banned": True}), ("DELETE", None)])
def test_a_removed_player_cannot_be_invited_and_its_rival_seeks_again(
    node, ana, beto, method, body
):
    waiting = seek(beto)
    seek(ana)
    assert invitations(beto, wait=20)

    assert operator_of(node).request(method, f"/v1/admin/players/{ana.id}", json=body).is_success

    assert ids(eventually(lambda: seeks(beto))) == [waiting["id"]]
    assert problem(invite(beto, ana)) == (404, "player_not_found")
