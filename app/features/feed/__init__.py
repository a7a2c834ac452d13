"""The ordered list of items across matches, and the consumers that follow it."""
