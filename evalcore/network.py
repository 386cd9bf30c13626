"""Which address a classroom can reach this machine at."""

import socket
from ipaddress import ip_address

import psutil


def is_loopback(host: str) -> bool:
    return host in ("localhost", "::1") or host.startswith("127.")


def local_network_address() -> str | None:
    """This machine's IPv4 address on its busiest network card. Nothing is sent to find it."""
    cards, traffic = psutil.net_if_stats(), psutil.net_io_counters(pernic=True)
    found = [
        (traffic[card].bytes_recv if card in traffic else 0, entry.address)
        for card, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and card in cards and cards[card].isup
        if not is_loopback(entry.address) and not ip_address(entry.address).is_link_local
    ]
    return max(found)[1] if found else None
