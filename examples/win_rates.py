"""Follows the feed, and keeps each player's win rate in SQLite.

    python examples/win_rates.py http://127.0.0.1:8000 stats.db
    sqlite3 stats.db 'SELECT * FROM win_rates ORDER BY rate DESC'

It counts public matches, or all of them with the operator's key in TAPETE_KEY. The cursor is saved
in the same transaction as the results, so it can be killed at any moment and started again.
"""

import asyncio
import hashlib
import os
import sqlite3
import sys
from typing import Any

import tapete

SCHEMA = """
CREATE TABLE IF NOT EXISTS cursor AS SELECT 0 AS position;
CREATE TABLE IF NOT EXISTS results (match_id, game, player_id, player_hash, name, won);
CREATE TABLE IF NOT EXISTS counted (position, match_id);
CREATE VIEW IF NOT EXISTS win_rates AS
    SELECT player_id, max(name) AS name, game, count(*) AS matches, avg(won) AS rate
    FROM results GROUP BY player_id, game;
"""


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


async def main(url: str, file: str) -> None:
    database = sqlite3.connect(file)
    database.executescript(SCHEMA)
    [position] = database.execute("SELECT position FROM cursor").fetchone()
    print(f"At position {position}.", flush=True)
    async with tapete.Client(url, token=os.environ.get("TAPETE_KEY")) as server:
        async for item in server.feed(after=position):
            with database:
                take(database, item)
                database.execute("UPDATE cursor SET position = ?", [item["position"]])
            print(f"At position {item['position']}.", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        asyncio.run(main(*sys.argv[1:]))
    except tapete.Problem as problem:
        sys.exit(str(problem))
