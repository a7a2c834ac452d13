"""The composition root's share for each feature that is built on the matches."""
