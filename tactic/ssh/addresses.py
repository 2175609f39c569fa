"""Choosing which of this machine's addresses goes in the invitations."""

import ipaddress
import re
import socket

import ifaddr

# Adapters that lead only to this machine's own containers and virtual machines. Linux and macOS
# give short names, and Windows gives the maker's description.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lx[cd]br|podman|cni|vnic|bridge\d{3})"
    r"|vmnet|vbox|virtualbox|vmware|hyper-v virtual|parallels|host-only|loopback",
    re.IGNORECASE,
)
# A VPN reaches only those who share it, so the room's own network comes first.
_TUNNEL = re.compile(
    r"^(u?tun|tap|wg|zt)|tailscale|zerotier|wireguard|wintun|vpn|hamachi", re.IGNORECASE
)


def own_address() -> str:
    """Return the likeliest of this machine's addresses for guests to reach. It asks no network."""
    found = [
        (adapter.nice_name, ipaddress.IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    usable = [(name, address) for name, address in found if not address.is_loopback]
    if not usable:
        return socket.gethostname()
    return str(min(usable, key=lambda each: _drawbacks(*each))[1])


def _drawbacks(name: str, address: ipaddress.IPv4Address) -> tuple[bool, ...]:
    """List what counts against an adapter, worst first."""
    # The host's own end of a virtual network nearly always ends in .1, whatever it is called.
    gateway = address.packed[-1] == 1
    virtual = bool(_VIRTUAL.search(name))
    return virtual and gateway, address.is_link_local, virtual, bool(_TUNNEL.search(name)), gateway
