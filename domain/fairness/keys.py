"""Ed25519 keys for which anyone can sign: the eight points of small order."""

_PRIME = 2**255 - 19
_OF_ORDER_8 = 0x7A03AC9277FDC74EC6CC392CFA53202A0F67100D760B3CBA4FD84D3D706A17C7
_WEAK_Y = {0, 1, _PRIME - 1, _OF_ORDER_8, _PRIME - _OF_ORDER_8}


def is_weak(key: str) -> bool:
    """In any encoding: the top bit is the sign of x, and y need not be reduced."""
    return int.from_bytes(bytes.fromhex(key), "little") % 2**255 % _PRIME in _WEAK_Y
