"""Exports, receipts, audits and transcripts."""
