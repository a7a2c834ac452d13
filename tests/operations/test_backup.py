import subprocess

from tests.support.api import Api, ok
from tests.support.server import tapete
from tests.support.tools import require


def test_a_dump_taken_while_serving_restores_matches_tokens_and_keys(
    start_server, empty_database, tmp_path
):
    dump, restored = tmp_path / "tapete.dump", empty_database
    original = start_server()
    with Api(original.url) as api:
        ana, beto = api.players(2)
        match = api.started(ana, beto)["id"]
        api.play(match, [ana, beto], moves=6)
        view, keys = ana.view(match), ok(api.get("/v1/keys"))
        back_up = [require("pg_dump"), "--format=custom", "--file", dump, original.database_url]
        subprocess.run(back_up, check=True)
    original.stop()

    restore = [require("pg_restore"), "--no-owner", "--single-transaction", "--dbname", restored]
    subprocess.run([*restore, dump], check=True)

    with Api(start_server(database_url=restored).url) as api:
        assert ana.via(api).view(match) == view
        assert ok(api.get("/v1/keys")) == keys
        ana.via(api).command(match, "resign")
        assert ok(api.get(f"/v1/matches/{match}/audit"))["valid"]
    assert tapete("rebuild", "--check", "--database-url", restored).returncode == 0
