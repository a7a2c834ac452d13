"""The rules, pure and synchronous: time and chance are passed in, and nothing does I/O."""
