"""Pushes the operator's feed to URLs, by the Standard Webhooks specification."""
