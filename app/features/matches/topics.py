"""What the hub says about matches."""

from collections.abc import Iterable

from app.eventstore.projections.player_matches import players_of
from app.features.matches.live.live_match import LiveMatch
from app.runtime.hub import Hub, Topic
from domain.match.state import Match

# By a match's id: this node has just committed its latest entry.
APPENDED: Topic[LiveMatch] = Topic("appended")
# By a match's id: the version that it has reached, here or on a node that this one is `Following`.
ENTRY: Topic[int] = Topic("entry")
# By a match's id, from another node: that version, and perhaps its sealed entry.
NEWS: Topic[tuple[int, str]] = Topic("news")
# By a match's id, from another node: the version that it has, and its id.
NEW_WRITER: Topic[tuple[int, str]] = Topic("new_writer")
FOLLOW: Topic[tuple[int, str]] = Topic("follow")
# The same, with only its id.
UNFOLLOW: Topic[str] = Topic("unfollow")
# By a match's id: it has changed in this node's memory.
MATCH_CHANGED: Topic[None] = Topic("match")
# By a player's id, to every node: its invitations have changed, or so has the match that is named,
# in a way that `ENTRY` would not bring it, such as a seat taken, a void or an erasure.
PLAYER_CHANGED: Topic[str] = Topic("player")


def announce(hub: Hub, player_ids: Iterable[str], match_id: str = "") -> None:
    for player_id in player_ids:
        hub.broadcast(PLAYER_CHANGED, player_id, match_id)


def announce_entry(hub: Hub, live: LiveMatch, before: Match | None, match: Match) -> None:
    hub.publish(APPENDED, match.id, live)
    hub.publish(ENTRY, match.id, match.version)
    if before is None:
        announce(hub, players_of(match), match.id)
        announce(hub, match.invited)
    elif before.status == "lobby":
        announce(hub, players_of(before) ^ players_of(match), match.id)
