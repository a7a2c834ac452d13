"""A cache in which a key has one object for as long as anybody uses it."""

from collections import OrderedDict
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

Key = TypeVar("Key")
Item = TypeVar("Item")


class Recent(Generic[Key, Item]):
    """Finds every item that is still in use, and keeps the latest alive up to a total weight."""

    def __init__(self, most_weight: int) -> None:
        self._alive: WeakValueDictionary[Key, Item] = WeakValueDictionary()
        self._kept: OrderedDict[Key, tuple[Item, int]] = OrderedDict()
        self._room = most_weight

    def get(self, key: Key) -> Item | None:
        if kept := self._kept.get(key):
            self._kept.move_to_end(key)
            return kept[0]
        return self._alive.get(key)

    def keep(self, key: Key, item: Item, weight: int = 1) -> None:
        if kept := self._kept.pop(key, None):
            self._room += kept[1]
        else:
            self._alive[key] = item
        self._kept[key] = item, weight
        self._room -= weight
        # The newest stays even if it is too heavy, or it would be loaded again for every request.
        while self._room < 0 and len(self._kept) > 1:
            self._room += self._kept.popitem(last=False)[1][1]

    def forget(self, key: Key) -> None:
        self._alive.pop(key, None)
        if kept := self._kept.pop(key, None):
            self._room += kept[1]

    def values(self) -> list[Item]:
        return list(self._alive.values())
