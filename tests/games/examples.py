"""The examples, each with one thing changed."""

from dataclasses import replace

from tapete_brisca import BRISCA
from tapete_mentiroso import MENTIROSO

PLAIN_BRISCA = replace(BRISCA, layout=None)
# On a busy machine, three phones can take longer to answer than the real window lasts.
UNHURRIED_MENTIROSO = replace(MENTIROSO, window=lambda state: MENTIROSO.window(state) and 600)
