"""The address that the web service listens on, and the URL by which people reach it."""

import fcntl
import socket
import struct
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from cabinet.errors import CabinetError

DEFAULT_PORT = 8080
LOOPBACK = "127.0.0.1"
ROUTE_TABLE = Path("/proc/self/net/route")
_DESTINATION, _METRIC = 1, 6
"""Columns of the route table."""
_SIOCGIFADDR = 0x8915
"""The ioctl that reads an interface's IPv4 address. See netdevice(7)."""


class ListenAddress(NamedTuple):
    """An IP address and a port. Port 0 means any free one."""

    host: str = LOOPBACK
    port: int = DEFAULT_PORT

    @classmethod
    def parse(cls, text: str) -> "ListenAddress":
        """Read HOST, PORT or HOST:PORT. An IPv6 address needs brackets if a port follows."""
        is_bare_ipv6 = text.count(":") > 1 and "[" not in text
        location = f"[{text}]" if is_bare_ipv6 else f":{text}" if text.isdecimal() else text
        try:
            parts = urlsplit(f"//{location}")
            host = LOOPBACK if parts.hostname in (None, "localhost") else str(parts.hostname)
            return cls(str(ip_address(host)), DEFAULT_PORT if parts.port is None else parts.port)
        except ValueError:
            raise CabinetError(
                f"Cannot listen on {text!r}. Give an IP address, a port or both, such as "
                f"0.0.0.0, {DEFAULT_PORT} or 192.168.1.20:{DEFAULT_PORT}."
            ) from None

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def open(self) -> socket.socket:
        """Return a listening socket. `::` accepts IPv4 as well."""
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        try:
            return socket.create_server(self, family=family, dualstack_ipv6=self.host == "::")
        except OSError as error:
            reason = str(error.strerror or error).partition(" (")[0]
            raise CabinetError(
                f"Cannot listen on {self}: {reason}. Name another address or port with --listen."
            ) from None

    def urls(self) -> list[str]:
        """The URLs to give to people, best first. They change as networks come and go."""
        hosts = [self.host]
        if ip_address(self.host).is_unspecified:
            hosts = [*_network_addresses(), f"{socket.gethostname().partition('.')[0]}.local"]
        return [f"http://{ListenAddress(host, self.port)}".removesuffix(":80") for host in hosts]


def _network_addresses() -> Iterator[str]:
    """This machine's IPv4 address on each network, beginning with the default route's."""
    try:
        routes = [line.split() for line in ROUTE_TABLE.read_text().splitlines()[1:]]
    except OSError:
        return
    routes.sort(key=lambda route: (int(route[_DESTINATION], 16) != 0, int(route[_METRIC])))
    for interface in dict.fromkeys(route[0] for route in routes):
        with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
            reply = fcntl.ioctl(handle, _SIOCGIFADDR, struct.pack("40s", interface.encode()))
            yield socket.inet_ntoa(reply[20:24])
