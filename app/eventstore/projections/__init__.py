"""Projections: tables that are computed from a log, and can be thrown away.

To add one that commits with each entry, write its file and a migration, and list it here. The
append, `tapete rebuild` and Citus all work from this list.
"""

from app.eventstore.projections.invitations import INVITATIONS
from app.eventstore.projections.match_summaries import MATCH_SUMMARIES
from app.eventstore.projections.player_matches import PLAYER_MATCHES

INLINE_PROJECTIONS = (MATCH_SUMMARIES, PLAYER_MATCHES, INVITATIONS)
