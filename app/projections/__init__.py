"""Read models: tables that are computed from the log, and can be thrown away.

To add one, write its file and a migration, and list it here. The append, `tapete rebuild` and
Citus all work from this list.
"""

from app.projections.invitations import INVITATIONS
from app.projections.match_summaries import MATCH_SUMMARIES
from app.projections.player_matches import PLAYER_MATCHES

PROJECTIONS = (MATCH_SUMMARIES, PLAYER_MATCHES, INVITATIONS)
