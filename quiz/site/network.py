"""The addresses at which a server on this machine can be found. Nothing here sends traffic."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr

Address = IPv4Address | IPv6Address


def listening_address(host: str, port: int) -> Address:
    """The address that `host` means. Raises OSError unless the port is free there.

    Granian shares a port with another Granian in silence, so this binds it first.
    """
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.socket(family) as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)  # a server that just stopped
        probe.bind((host, port))
        return ip_address(probe.getsockname()[0])


def outward_addresses(listening: Address) -> list[Address]:
    """Where other devices can reach a server that listens there."""
    if not listening.is_unspecified:
        return [] if listening.is_loopback else [listening]
    own = (
        ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
    )
    return [
        address
        for address in own
        if address.version <= listening.version
        and not (address.is_loopback or address.is_link_local)
    ]


def url_host(address: Address) -> str:
    return f"[{address}]" if address.version == 6 else str(address)
