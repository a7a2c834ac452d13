"""Writing a backup, loading one, and making a restored database safe to serve."""
