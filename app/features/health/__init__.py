"""What an operator's tools ask a node."""
