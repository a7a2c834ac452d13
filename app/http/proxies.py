"""Telling a request that a proxy passed on from one that came straight from its sender."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from app.runtime.logs import log

Headers = Iterable[tuple[bytes, bytes]]
Peer = tuple[str, int] | None

# Parts of names, so that `X-Forwarded-Host`, `X-Real-IP` and `CF-Connecting-IP` count too.
_FORWARDING = (b"forwarded", b"real-ip", b"client-ip", b"connecting-ip", b"external-address")
# Python's `is_private` also takes in tunnels that anyone can come through, such as Teredo.
_PRIVATE = [
    ip_network(each) for each in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7")
]
# Any client can send a forwarding header, so strangers must not be able to fill the log.
MOST_WARNINGS = 20


class Proxies:
    def __init__(self, trusted: Iterable[str]) -> None:
        self._trusted = [ip_network(each, strict=False) for each in trusted]
        self._warned_of: set[str] = set()

    def trusts(self, peer: Peer) -> bool:
        address = _address(peer)
        return address is not None and any(address in network for network in self._trusted)

    def is_direct_and_private(self, peer: Peer, headers: Headers) -> bool:
        if (address := _address(peer)) is None or _is_forwarded(headers):
            return False
        # A trusted proxy on this machine shares its address with a local Prometheus.
        if address.is_loopback:
            return True
        return any(address in network for network in _PRIVATE) and not self.trusts(peer)

    def warn_if_untrusted(self, peer: Peer, headers: Headers) -> None:
        """`peer` must be the socket's own, which no client can word."""
        if not peer or peer[0] in self._warned_of or len(self._warned_of) >= MOST_WARNINGS:
            return
        if _is_forwarded(headers) and not self.trusts(peer):
            self._warned_of.add(peer[0])
            log.warning(
                "untrusted_proxy",
                address=peer[0],
                advice="All whose requests this address passes on share its limits. "
                "If it is your proxy, add it to --trusted-proxies.",
            )


def _is_forwarded(headers: Headers) -> bool:
    names = [name for name, _ in headers]
    joined = b" ".join(names)
    return b"via" in names or any(part in joined for part in _FORWARDING)


def _address(peer: Peer) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(peer[0] if peer else "")
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
