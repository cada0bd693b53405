"""Keeps the daemon told of the service's addresses and QR codes, for the cabinet's screen."""

import asyncio
from contextlib import suppress

import segno
from aiohttp import web

from cabinet.errors import CabinetError
from cabinet.web.daemon_client import DAEMON
from cabinet.web.pairing import ADDRESS

CHECK_SECONDS = 1
"""How often to look for a new address or guest link, or for a daemon that has restarted."""


def make_link(url: str) -> dict[str, object]:
    """A screen needs little error correction, and a smaller code is drawn with larger modules."""
    rows = segno.make_qr(url, error="L").matrix
    return {"url": url, "qr": ["".join(map(str, row)) for row in rows]}


async def publish(app: web.Application) -> None:
    while True:
        with suppress(CabinetError):
            async with app[DAEMON].stream("web-links") as stream:
                sent, links = None, {}
                while True:
                    urls, token = app[ADDRESS].urls(), await app[DAEMON].call("guest-link")
                    if (urls, token) != sent:
                        sent, guest_url = (urls, token), f"{urls[0]}/join/{token['token']}"
                        home, guest = make_link(urls[0]), make_link(guest_url)
                        links = {"addresses": urls, "home": home, "guest": guest}
                    await stream.send(links)  # fails if the daemon has gone
                    await asyncio.sleep(CHECK_SECONDS)
        await asyncio.sleep(CHECK_SECONDS)
