"""Measures Tapete, alone and against boardgame.io. `docs/performance.md` has the method."""
