"""Checks a match from its export alone. `docs/fairness.md` describes the scheme."""
