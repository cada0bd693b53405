"""The phone controller's page, and the WebSocket that relays its messages to the daemon.

The daemon checks every message. See `cabinet.input.phone_messages`.
"""

import asyncio
from contextlib import suppress

from aiohttp import WSMsgType, web

from cabinet.errors import CabinetError
from cabinet.web.access import Role, allow
from cabinet.web.daemon_client import DAEMON, DaemonConnection
from cabinet.web.pages import page
from cabinet.web.websockets import open_websocket

HELLO_TIMEOUT_SECONDS = 5

routes = web.RouteTableDef()


@routes.get("/play")
@allow(Role.GUEST)
async def controller_page(request: web.Request) -> web.StreamResponse:
    return page("play.html")


@routes.get("/api/phone")
@allow(Role.GUEST)
async def controller_socket(request: web.Request) -> web.StreamResponse:
    async with open_websocket(request) as websocket:
        with suppress(TimeoutError):
            hello = await websocket.receive(HELLO_TIMEOUT_SECONDS)
            if hello.type is WSMsgType.TEXT:
                await _relay(request, websocket, hello.data)
    return websocket


async def _relay(request: web.Request, websocket: web.WebSocketResponse, hello: str) -> None:
    """Pass messages both ways, until either side closes."""
    try:
        async with request.app[DAEMON].stream("phone", hello) as daemon:
            sending = asyncio.create_task(_to_daemon(websocket, daemon))
            receiving = asyncio.create_task(_to_phone(daemon, websocket))
            try:
                await asyncio.wait((sending, receiving), return_when=asyncio.FIRST_COMPLETED)
            finally:
                sending.cancel()
                receiving.cancel()
    except CabinetError as error:
        await websocket.send_json({"type": "closed", "reason": str(error), "retry": True})


async def _to_daemon(websocket: web.WebSocketResponse, daemon: DaemonConnection) -> None:
    async for message in websocket:
        if message.type is not WSMsgType.TEXT:
            return
        try:
            await daemon.write(message.data.replace("\n", " ").encode() + b"\n")
        except CabinetError:
            await asyncio.Future()  # until the daemon's last message, which says why, is relayed


async def _to_phone(daemon: DaemonConnection, websocket: web.WebSocketResponse) -> None:
    with suppress(ConnectionError):
        async for message in daemon:
            await websocket.send_json(message)
            if message["type"] == "closed":
                return
