"""Read models: tables that are computed from the log, and can be thrown away.

To add one, write its file and a migration, and list it here. The append, `tapete rebuild` and
Citus all work from this list.
"""

from app.eventstore.projections.invitations import INVITATIONS
from app.eventstore.projections.match_summaries import MATCH_SUMMARIES
from app.eventstore.projections.player_matches import PLAYER_MATCHES

PROJECTIONS = (MATCH_SUMMARIES, PLAYER_MATCHES, INVITATIONS)
