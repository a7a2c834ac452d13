"""A cache in which a key has one object for as long as anybody uses it."""

from collections.abc import Callable
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

Key = TypeVar("Key")
Item = TypeVar("Item")


class IdentityCache(Generic[Key, Item]):
    """Finds every item that is still in use, and keeps the latest alive up to a total weight."""

    def __init__(self, most: int, weight: Callable[[Item], int] = lambda item: 1) -> None:
        self.in_use: WeakValueDictionary[Key, Item] = WeakValueDictionary()
        # An item that is too heavy takes the whole cache, or every request would load it again.
        most = max(most, 1)
        self._kept: LRUCache[Key, Item] = LRUCache(most, lambda item: min(weight(item), most))

    def get(self, key: Key) -> Item | None:
        try:
            return self._kept[key]
        except KeyError:
            return self.in_use.get(key)

    def keep(self, key: Key, item: Item) -> None:
        self._kept[key] = self.in_use.setdefault(key, item)

    def forget(self, key: Key) -> None:
        self.in_use.pop(key, None)
        self._kept.pop(key, None)
