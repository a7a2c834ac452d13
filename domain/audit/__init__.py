"""Checks a match from its export alone. `docs/referees/fairness.md` describes the scheme."""
