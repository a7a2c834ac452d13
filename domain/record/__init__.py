"""Holds the public record to itself: the feed, the matches and the tournaments."""
