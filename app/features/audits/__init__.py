"""Signs receipts, exports matches from the stored rows, and audits them."""
