"""What can be known of docker-compose.yml and the Dockerfile without a Docker engine."""

import re
from urllib.parse import parse_qs, urlsplit

import yaml

from app.database.private import private_database
from tests.support.api import Api
from tests.support.database import sql
from tests.support.server import Server
from tests.support.tools import ROOT

COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
POSTGRES = COMPOSE["services"]["postgres"]
NODES = [service for service in COMPOSE["services"].values() if "build" in service]


def test_postgres_has_no_known_password_and_only_the_nodes_reach_it():
    assert POSTGRES["network_mode"] == "none"
    assert POSTGRES["environment"] == {"POSTGRES_PASSWORD_FILE": "/proc/sys/kernel/random/uuid"}
    assert "socket:/var/run/postgresql" in POSTGRES["volumes"]
    assert len(NODES) == 3
    for node in NODES:
        [directory] = parse_qs(urlsplit(node["environment"]["TAPETE_DATABASE_URL"]).query)["host"]
        assert node["volumes"] == [f"socket:{directory}"]


def test_a_node_serves_as_the_role_that_the_first_start_makes_which_is_no_superuser(data_dir):
    def renamed(text):
        # The private PostgreSQL has a superuser and a database of that name already.
        return text.replace("tapete", "composed")

    with private_database(data_dir) as url:
        for statement in COMPOSE["configs"]["first-start"]["content"].splitlines():
            sql(url, renamed(statement))
        theirs = renamed(NODES[0]["environment"]["TAPETE_DATABASE_URL"])
        theirs = urlsplit(theirs)._replace(query=urlsplit(url).query).geturl()

        with Server(database_url=theirs) as server, Api(server.start().url) as api:
            assert api.started(*api.players(2))["status"] == "playing"
        assert sql(theirs, "SHOW is_superuser")[0][0] == "off"


def test_the_image_has_the_client_of_the_same_postgres():
    major = re.fullmatch(r"postgres:(\d+)-alpine", POSTGRES["image"])[1]
    assert f" postgresql-client-{major} " in (ROOT / "Dockerfile").read_text()
