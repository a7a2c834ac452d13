"""Measures Tapete beside boardgame.io. `docs/operators/performance.md` has the method."""
