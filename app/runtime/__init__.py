"""What any part of a node may use: settings, logs, metrics, the clock, pacing and the hub."""
