"""The operator's keys, and the record of what was done with them."""
