"""What an operator can do to a league with nothing but its database."""

import json

from app.eventstore import log
from app.eventstore.append import Append, statement_for
from app.eventstore.projections.rebuild import PER_MATCH
from domain.games.plaga.cards import CROPS
from domain.installed import REGISTRY
from domain.instants import instant, later
from domain.match.commands import Join, Leave, Player, Start
from domain.match.decide import decide
from domain.match.entries import Act
from domain.match.evolve import replay
from domain.record.chain import item_hash
from tests.cli.running import on_database, run
from tests.support.api import ok
from tests.support.database import sql
from tests.support.writes import INLINE_WRITES

FLIP_SCORES = """
    UPDATE tournament_events
    SET event = jsonb_set(
        event, '{points}', jsonb_build_array(event -> 'points' -> 1, event -> 'points' -> 0)
    )
    WHERE event ->> 'type' = 'match_scored' AND
"""


def win_of(site, *players):
    """The rated match between these two."""
    matches = ok(site.api.get("/v1/matches", status="finished"))["items"]
    ids = {each.id for each in players}
    return next(it["id"] for it in matches if {seat["player_id"] for seat in it["seats"]} == ids)


def _stored(url, match_id):
    async def read(database):
        header = await log.read_header(database, match_id)
        game = REGISTRY.exact(header.game, header.rules_version)
        rows = await log.read_from(database, match_id, 0)
        *_, last = replay(game, (log.decoder(game).decode(each.document) for each in rows))
        return header, last.match

    return on_database(url, read)


def resign_for(site, match_id, seat, command):
    """As a server would whose check of signatures was taken out."""
    header, match = _stored(site.url, match_id)
    append = Append(
        header, match, decide(match, header.seed, Act(match.at, "player", seat, command))
    )
    on_database(site.url, lambda it: it.driver_rows(*statement_for([append], INLINE_WRITES)))


def steer_the_deal(site):
    """Somebody who has read the seed joins with the text that deals Ana three crops, and leaves."""
    lobby = site.Ana.create(bots=["easy"], public=True, signed=True)
    header, match = _stored(site.url, lobby["id"])

    def hand(text):
        join = Join(Player(site.Dani.id, "Dani"), text, site.Dani.key)
        after = match
        for seat, command in ((2, join), (2, Leave()), (0, Start())):
            after = decide(
                after, header.seed, Act(later(match.at, 1), "player", seat, command)
            ).match
        return set(after.game_state.hands[0])

    best = next(text for text in map(str, range(5000)) if hand(text) <= set(CROPS))
    site.Dani.join(lobby["code"], entropy=best)
    site.Dani.command(lobby["id"], "leave")
    assert set(site.Ana.start(lobby["id"])["view"]["table"]["hand"]) <= set(CROPS)
    while site.Ana.send(lobby["id"], "resign").status_code != 200:
        pass  # The bot has moved meanwhile.
    return lobby["id"]


def flip_scores(site, league):
    """Dani, who is entrant 3, lost every match."""
    hers = "tournament_id = $1 AND event -> 'meeting' -> 'entrants' @> '3' RETURNING 1"
    assert len(sql(site.url, f"{FLIP_SCORES} {hers}", league.cup.id)) == 3


def swap_positions(site, _):
    ends = "SELECT position FROM feed WHERE type = 'match_ended' AND public ORDER BY position"
    one, *_, other = (row[0] for row in sql(site.url, f"{ends} LIMIT 5"))
    for old, new in ((one, -1), (other, one), (-1, other)):
        sql(site.url, "UPDATE feed SET position = $2 WHERE position = $1", old, new)


def delete_a_win(site, _):
    match = win_of(site, site.Ana, site.Beto)
    for table in ("feed", *(each.name for each in PER_MATCH)):
        sql(site.url, f"DELETE FROM {table} WHERE match_id = $1", match)


def delete_only_its_log(site, _):
    match = win_of(site, site.Ana, site.Beto)
    for table in PER_MATCH:
        sql(site.url, f"DELETE FROM {table.name} WHERE match_id = $1", match)


def cut_the_last_win(site, _):
    [(position, match)] = sql(
        site.url,
        "SELECT position, match_id FROM feed JOIN rated_seats USING (position) "
        "ORDER BY position DESC LIMIT 1",
    )
    for table in PER_MATCH:
        sql(site.url, f"DELETE FROM {table.name} WHERE match_id = $1", match)
    sql(site.url, "DELETE FROM feed WHERE position >= $1", position)
    last = "SELECT hash FROM feed WHERE public ORDER BY position DESC LIMIT 1"
    sql(
        site.url,
        f"UPDATE feed_head SET position = (SELECT max(position) FROM feed), hash = ({last})",
    )
    sql(site.url, "UPDATE consumers SET position = (SELECT position FROM feed_head)")


def cut_a_tournament(site, league):
    its = "FROM tournament_events WHERE tournament_id = $1"
    last_round = f"SELECT max(version) {its} AND event ->> 'type' = 'round_paired'"
    sql(site.url, f"DELETE {its} AND version >= ({last_round})", league.cup.id)


def void_with_no_item(site, _):
    match = win_of(site, site.Ana, site.Beto)
    sql(site.url, "UPDATE matches SET voided = true WHERE match_id = $1", match)


def flip_a_result(site, _):
    """In the log, its summary and its score alike, so that they agree."""
    match = win_of(site, site.Ana, site.Beto)
    assert sql(site.url, f"{FLIP_SCORES} event -> 'meeting' ->> 'match_id' = $1 RETURNING 1", match)
    result = site.api.view(match)["result"]
    loser = 1 - result["winner"]
    flipped = json.dumps(
        result | {"winner": loser, "winners": [loser], "ranks": result["ranks"][::-1]}
    )
    for table, column, path, last in (
        ("entries", "events", "{-1,result}", "AND command ->> 'type' = 'resign'"),
        ("match_summaries", "summary", "{result}", ""),
    ):
        edit = f"{column} = jsonb_set({column}, '{path}', $2::text::jsonb)"
        sql(site.url, f"UPDATE {table} SET {edit} WHERE match_id = $1 {last}", match, flipped)


def raise_a_rating(site, _):
    sql(
        site.url,
        "UPDATE ratings SET mu = mu + 1, rating = rating + 1 WHERE player_id = $1",
        site.Ana.id,
    )


def hide_a_rating(site, _):
    sql(site.url, "DELETE FROM ratings WHERE player_id = $1", site.Ana.id)


def raise_a_standing(site, league):
    editing = (
        """UPDATE tournaments SET state = replace(state, '"points":[0,1]', '"points":[9,1]')"""
    )
    sql(site.url, f"{editing} WHERE tournament_id = $1", league.cup.id)


def chained_afresh(fraud):
    def commit(site, league):
        fraud(site, league)
        previous = ""
        for row in sql(site.url, "SELECT * FROM feed WHERE public ORDER BY position"):
            item = {**row, "at": instant(row["at"]), "public": None}
            previous = item_hash(
                previous, item | {"match_id": row["match_id"] and str(row["match_id"])}
            )
            sql(
                site.url, "UPDATE feed SET hash = $1 WHERE position = $2", previous, row["position"]
            )
        sql(site.url, "UPDATE feed_head SET hash = $1", previous)
        run("rebuild", "--database-url", site.url)

    return commit


# Each with what `tapete audit` says, if it can see it, and what the archive says.
FRAUDS = {
    "flipped scores": (flip_scores, "but its result gives", "but its result gives"),
    "swapped positions": (swap_positions, "changed or moved", "and now has `match_ended`"),
    "a deleted win": (delete_a_win, "so items were removed", "and now has nothing"),
    "a deleted log": (delete_only_its_log, "which is missing", "no longer shows it"),
    "the last win, cut off with the feed's head": (
        cut_the_last_win,
        "past the feed's end",
        "and now has nothing",
    ),
    "a tournament cut short": (cut_a_tournament, "and it had reached", "FAILED      history"),
    "a void with no item": (void_with_no_item, "no `match_voided`", "no `match_voided`"),
    "a flipped result": (flip_a_result, "FAILED  chain", "Its `result` is shown as"),
    "a raised rating": (raise_a_rating, None, "and the matches give"),
    "a hidden rating": (hide_a_rating, None, "None is shown"),
    "a raised standing": (raise_a_standing, None, "where its log gives"),
    "swapped positions, chained afresh": (chained_afresh(swap_positions), None, "was rewritten"),
    "a deleted win, with the feed chained afresh": (
        chained_afresh(delete_a_win),
        None,
        "and now has nothing",
    ),
}
