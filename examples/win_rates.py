"""Follows the feed, and keeps each player's win rate in SQLite.

    python examples/win_rates.py http://127.0.0.1:8000 stats.db
    sqlite3 stats.db 'SELECT * FROM win_rates ORDER BY rate DESC'

It counts public matches, or all of them with the operator's key in TAPETE_KEY. The cursor is saved
in the same transaction as the results, so it can be killed at any moment and started again.
"""

import hashlib
import json
import os
import sqlite3
import sys
import time
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

SCHEMA = """
CREATE TABLE IF NOT EXISTS cursor AS SELECT 0 AS position;
CREATE TABLE IF NOT EXISTS results (match_id, game, player_id, player_hash, name, won);
CREATE TABLE IF NOT EXISTS counted (position, match_id);
CREATE VIEW IF NOT EXISTS win_rates AS
    SELECT player_id, max(name) AS name, game, count(*) AS matches, avg(won) AS rate
    FROM results GROUP BY player_id, game;
"""


def next_page(url: str, after: int) -> Any:
    key = os.environ.get("TAPETE_KEY")
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    request = Request(f"{url.rstrip('/')}/v1/feed?after={after}&limit=200&wait=30", None, headers)
    while True:
        try:
            with urlopen(request, timeout=40) as response:
                return json.load(response)
        except HTTPError as error:
            if error.code < 500 and error.code != 429:
                sys.exit(json.load(error)["detail"])
        except (OSError, HTTPException):
            pass
        time.sleep(1)


def count(database: sqlite3.Connection, match: Any) -> None:
    # On one device, a player holds several seats, and still plays the match once.
    for player_id in {seat["player_id"] for seat in match["seats"]} - {None}:
        if player_id.startswith("00000000-"):
            continue  # Erased.
        seats = [seat for seat in match["seats"] if seat["player_id"] == player_id]
        won = any(seat["seat"] in match["result"]["winners"] for seat in seats)
        digest = hashlib.sha256(player_id.encode()).hexdigest()
        row = match["id"], match["game"], player_id, digest, seats[0]["name"], won
        database.execute("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?)", row)


def take(database: sqlite3.Connection, item: Any) -> None:
    match = item["match"]
    if item["type"] == "match_ended" and match is None:
        sys.exit(f"The server shows no summary of the match {item['match_id']}.")
    elif item["type"] == "match_ended" and match["status"] == "finished":
        count(database, match)
        database.execute("INSERT INTO counted VALUES (?, ?)", [item["position"], match["id"]])
    elif item["type"] == "restored":
        lost = "SELECT match_id FROM counted WHERE position > ?"
        database.execute(f"DELETE FROM results WHERE match_id IN ({lost})", [item["back_to"]])
    elif item["type"] == "match_voided":
        database.execute("DELETE FROM results WHERE match_id = ?", [item["match_id"]])
    elif item["type"] == "player_erased":
        database.execute("DELETE FROM results WHERE player_hash = ?", [item["player_hash"]])


def main(url: str, file: str) -> None:
    database = sqlite3.connect(file)
    database.executescript(SCHEMA)
    [position] = database.execute("SELECT position FROM cursor").fetchone()
    while True:
        print(f"At position {position}.", flush=True)
        page = next_page(url, position)
        with database:
            for item in page["items"]:
                take(database, item)
            database.execute("UPDATE cursor SET position = ?", [position := page["next"]])


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
