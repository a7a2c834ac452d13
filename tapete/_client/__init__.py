"""The client library. It has the same words as `clients/javascript`, and the same stored shapes."""

from tapete._client.client import Client, connect
from tapete._client.match import Match
from tapete._client.problem import Problem
from tapete._client.store import FolderStore

__all__ = ["Client", "FolderStore", "Match", "Problem", "connect"]
