"""Choosing where to listen, and opening that socket."""

import errno
import re
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple

import psutil

from fudge_rules.engine.refusals import Malformed, NotAllowed
from fudge_rules.engine.text import listed, shortened

DEFAULT_PORT = 3834

Ip = IPv4Address | IPv6Address

# The likeliest to be a home network comes first.
_PRIVATE = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "fc00::/7")))
# Containers, virtual machines and VPNs, whose networks the players' phones are not on.
_VIRTUAL = re.compile(
    r"docker|br-|veth|virbr|lx[cd]br|podman|vbox|virtualbox|vmnet|vmware|u?tun|tap|wg|zt", re.I
)
_ADDRESS = re.compile(r"(?:\[(?P<bracketed>.+)\]|(?P<host>[^:]*))(?::(?P<port>[0-9]{1,5}))?")


class Address(NamedTuple):
    ip: Ip
    port: int

    def __str__(self) -> str:
        return f"[{self.ip}]:{self.port}" if self.ip.version == 6 else f"{self.ip}:{self.port}"


def _rank(ip: Ip) -> int | None:
    return next((rank for rank, network in enumerate(_PRIVATE) if ip in network), None)


def takes_force(ip: Ip) -> bool:
    return not ip.is_loopback and _rank(ip) is None


def private_ips() -> list[Ip]:
    """This machine's own, with the one that phones are likeliest to reach first."""
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (bool(_VIRTUAL.match(name)), rank, ip)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
        if (rank := _rank(ip := IPv4Address(each.address))) is not None
    ]
    return [ip for *_, ip in sorted(found)]


def _read(text: str) -> tuple[Ip | None, int | None]:
    found = _ADDRESS.fullmatch(text)
    try:
        if found is None:
            return ip_address(text), None
        host, port = found["bracketed"] or found["host"], int(found["port"]) if found["port"] else None
        if (port or 0) < 2**16:
            return ip_address("127.0.0.1" if host.lower() == "localhost" else host) if host else None, port
    except ValueError:
        pass
    raise Malformed(
        f"“{shortened(text)}” is no address. Give this machine’s, in figures, such as 192.168.1.20 or "
        f"192.168.1.20:{DEFAULT_PORT}, or only a port up to 65535, such as :8080."
    )


def choose(wish: str = "", last: str = "", *, force: bool = False) -> Address:
    """What `wish` leaves out is as it was `last`, so that the players' links go on working."""
    (ip, port), (last_ip, last_port) = _read(wish), _read(last)
    if ip is None:
        own = private_ips()
        ip = last_ip if last_ip and (last_ip.is_loopback or last_ip in own) else next(iter(own), None)
    if ip is None:
        raise NotAllowed(
            "This machine is on no private network. Join the players’ Wi-Fi or start a hotspot. "
            "“phones localhost” shows the page on this machine alone."
        )
    if takes_force(ip) and not force:
        reach = (
            "every network that this machine is on" if ip.is_unspecified else "more than a private network"
        )
        raise NotAllowed(
            f"{ip} opens the page to {reach}, and nothing is encrypted. Add “force” to listen there anyway."
        )
    return Address(ip, (last_port or DEFAULT_PORT) if port is None else port)


def for_phones(address: Address) -> Address:
    """Where it listens on every address, a link has to name one."""
    if not address.ip.is_unspecified:
        return address
    return address._replace(ip=next(iter(private_ips()), IPv4Address("127.0.0.1")))


def listen(address: Address) -> socket.socket:
    """uvicorn would exit the app if it could not bind."""
    family = socket.AF_INET6 if address.ip.version == 6 else socket.AF_INET
    try:
        return socket.create_server((str(address.ip), address.port), family=family)
    except OSError as error:
        other = address._replace(port=address.port + 1 if 1024 <= address.port < 65535 else DEFAULT_PORT)
        if error.errno == errno.EADDRINUSE:
            reason = f"Port {address.port} is in use. Close what is using it, or try “phones {other}”."
        elif error.errno == errno.EADDRNOTAVAIL:
            own = listed([*map(str, private_ips()), "localhost"], "or")
            reason = f"{address.ip} is not an address of this machine. Give {own}."
        else:
            reason = f"The system will not listen on {address}: {error.strerror}. Try “phones {other}”."
        raise NotAllowed(reason) from error
