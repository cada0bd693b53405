"""Decides who may make a request. A route is the owner's unless it is marked with `allow`."""

import socket
from collections.abc import Callable, Iterable
from enum import IntEnum
from ipaddress import ip_address
from typing import TypeVar
from urllib.parse import urlsplit

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from cabinet.web.daemon_client import DAEMON

H = TypeVar("H", bound=Handler)


class Role(IntEnum):
    """Who is asking. Each role may do whatever the ones before it may."""

    STRANGER = 0
    GUEST = 1
    OWNER = 2


COOKIES = {Role.OWNER: "cabinet_owner", Role.GUEST: "cabinet_guest"}
"""Separate, so that an owner who scans the guests' QR code stays paired."""
HOST_NAMES = web.AppKey("host_names", frozenset[str])
_LOCAL_DOMAINS = ("local", "lan", "home", "home.arpa", "internal")
_REFUSALS = {
    Role.GUEST: "This link has expired. Scan the QR code on the cabinet's screen.",
    Role.OWNER: "Only the cabinet's owner can do this. Pair this device first.",
}
_required_roles: dict[Handler, Role] = {}


def allow(role: Role) -> Callable[[H], H]:
    """Open a handler's routes to this role, and to those above it."""

    def mark(handler: H) -> H:
        _required_roles[handler] = role
        return handler

    return mark


def required_role(handler: Handler) -> Role:
    return _required_roles.get(handler, Role.OWNER)


async def role_of(request: web.Request) -> Role:
    """Ask the daemon each time, so that revoking takes effect at once."""
    for role, cookie in COOKIES.items():
        token = request.cookies.get(cookie)
        if token and await request.app[DAEMON].check("access", token) == role.name.lower():
            return role
    return Role.STRANGER


async def is_allowed(request: web.Request) -> bool:
    needed = required_role(request.match_info.handler)
    return needed is Role.STRANGER or await role_of(request) >= needed


async def require_access(request: web.Request) -> None:
    if not await is_allowed(request):
        raise web.HTTPForbidden(text=_REFUSALS[required_role(request.match_info.handler)])


def host_names(extra: Iterable[str]) -> frozenset[str]:
    """The names by which this machine may be reached. Nobody on the internet can register one."""
    name = socket.gethostname()
    short = name.partition(".")[0]
    names = ("localhost", name, short, *(f"{short}.{domain}" for domain in _LOCAL_DOMAINS), *extra)
    return frozenset(name.lower().removesuffix(".") for name in names)


@web.middleware
async def check_access(request: web.Request, handler: Handler) -> web.StreamResponse:
    _check_host(request)
    _check_origin(request)
    if request.match_info.http_exception is None:  # otherwise there is no such route
        await require_access(request)
    return await handler(request)


def _check_host(request: web.Request) -> None:
    """Stops DNS rebinding, where another site points its own name at the cabinet."""
    name = ""
    try:
        name = urlsplit(f"//{request.headers.get(hdrs.HOST, '')}").hostname or ""
        if name.removesuffix(".") not in request.app[HOST_NAMES]:
            ip_address(name)
    except ValueError:
        raise web.HTTPMisdirectedRequest(
            text=f"This cabinet does not answer to the name {name!r}. Use its IP address, or "
            "start `cabinet web` with --host-name."
        ) from None


def _check_origin(request: web.Request) -> None:
    """Stops other sites' pages from acting with a visitor's cookie.

    A browser sends Origin with every WebSocket, and every request that can change something.
    """
    origin, host = request.headers.get(hdrs.ORIGIN), request.headers[hdrs.HOST]
    only_reads = request.method in ("GET", "HEAD") and hdrs.UPGRADE not in request.headers
    if origin not in (f"http://{host}", f"https://{host}") and not (only_reads and origin is None):
        raise web.HTTPForbidden(text="The request's Origin is not the cabinet's own address.")
