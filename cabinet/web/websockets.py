"""Opens WebSockets, and closes them when their access is revoked or the daemon stops."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import WSCloseCode, web

from cabinet.errors import CabinetError
from cabinet.web.access import is_allowed
from cabinet.web.daemon_client import DAEMON

MAX_MESSAGE_BYTES = 4096
PING_SECONDS = 20
RECONNECT_SECONDS = 0.5
_CLOSE_TIMEOUT_SECONDS = 1
_RECHECK_EVENTS = ("revoked", "restored", "missed")
_OPEN = web.AppKey("websockets", dict[web.WebSocketResponse, web.Request])


@asynccontextmanager
async def open_websocket(request: web.Request) -> AsyncIterator[web.WebSocketResponse]:
    """Accept a WebSocket. It closes with code 1008 if revoked, and 1012 if the daemon stops."""
    websocket = web.WebSocketResponse(
        heartbeat=PING_SECONDS, compress=False, max_msg_size=MAX_MESSAGE_BYTES
    )
    await websocket.prepare(request)
    request.app[_OPEN][websocket] = request
    try:
        await _recheck(websocket, request)  # it may have been revoked during the handshake
        yield websocket
    except (CabinetError, ConnectionError):
        pass
    finally:
        del request.app[_OPEN][websocket]
        await _close(websocket, request, WSCloseCode.SERVICE_RESTART)


def add_to(app: web.Application) -> None:
    app[_OPEN] = {}
    app.on_shutdown.append(_close_all)


async def watch_revocations(app: web.Application) -> None:
    while True:
        with suppress(CabinetError):
            async with app[DAEMON].stream("events") as events:
                await _recheck_all(app)
                async for event in events:
                    if event["event"] in _RECHECK_EVENTS:
                        await _recheck_all(app)
        await _recheck_all(app)
        await asyncio.sleep(RECONNECT_SECONDS)


async def _recheck_all(app: web.Application) -> None:
    await asyncio.gather(*(_recheck(*pair) for pair in app[_OPEN].items()))


async def _recheck(websocket: web.WebSocketResponse, request: web.Request) -> None:
    try:
        if not await is_allowed(request):
            await _close(websocket, request, WSCloseCode.POLICY_VIOLATION)
    except CabinetError:
        await _close(websocket, request, WSCloseCode.SERVICE_RESTART)


async def _close_all(app: web.Application) -> None:
    await asyncio.gather(*(_close(*pair, WSCloseCode.GOING_AWAY) for pair in app[_OPEN].items()))


async def _close(websocket: web.WebSocketResponse, request: web.Request, code: WSCloseCode) -> None:
    """A peer that has stopped reading must neither stay connected nor delay the others' closing."""
    transport = request.transport
    try:
        async with asyncio.timeout(_CLOSE_TIMEOUT_SECONDS):
            await websocket.close(code=code)
    except TimeoutError:
        if transport is not None:
            transport.abort()
