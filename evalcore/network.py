"""Which addresses a classroom might reach this machine at."""

import re
import socket
from ipaddress import ip_address

import psutil

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
# How VPNs, containers and virtual machines name their cards.
VIRTUAL_CARD = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|br-|veth|virbr|vbox|vmnet)"
    r"|vpn|wireguard|tailscale|zerotier|warp|docker|virtual|vmware",
    re.IGNORECASE,
)


def is_loopback(host: str) -> bool:
    return host in LOOPBACK_NAMES or host.startswith("127.")


def network_addresses() -> dict[str, str]:
    """Each IPv4 address with its card's name: real cards first, then the busiest.

    Nothing is sent to find them.
    """
    cards, traffic = psutil.net_if_stats(), psutil.net_io_counters(pernic=True)
    found = []
    for card, entries in psutil.net_if_addrs().items():
        for entry in entries if card in cards and cards[card].isup else ():
            if entry.family == socket.AF_INET and _is_reachable(entry.address):
                is_tunnel = bool(entry.ptp) or entry.netmask == "255.255.255.255"
                is_real = not is_tunnel and not VIRTUAL_CARD.search(card)
                received = traffic[card].bytes_recv if card in traffic else 0
                found.append((is_real, received, entry.address, card))
    return {address: card for *_, address, card in sorted(found, reverse=True)}


def _is_reachable(address: str) -> bool:
    return not is_loopback(address) and not ip_address(address).is_link_local
