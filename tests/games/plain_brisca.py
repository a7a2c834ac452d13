"""Brisca with only its words."""

from dataclasses import replace

from tapete_brisca import BRISCA

GAME = replace(BRISCA, layout=None)
