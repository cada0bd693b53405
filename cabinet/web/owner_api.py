"""The routes behind the owner's pages. Each sends one fixed verb to the daemon."""

import asyncio
import json
from contextlib import suppress
from typing import Any

import msgspec
from aiohttp import WSCloseCode, hdrs, web

from cabinet.errors import CabinetError
from cabinet.web.daemon_client import (
    DAEMON,
    TRANSFER_TIMEOUT_SECONDS,
    DaemonConnection,
    DaemonUnavailableError,
)
from cabinet.web.request_body import file_chunks, file_size, read_json
from cabinet.web.websockets import open_websocket

_SIMPLE_ROUTES = {
    "GET /api/status": "status",
    "GET /api/faults": "faults",
    "DELETE /api/faults": "clear-faults",
    "GET /api/doctor": "doctor",
    "GET /api/settings": "describe-settings",
    "DELETE /api/settings/{key}": "reset {key}",
    "POST /api/credits": "credits add",
    "DELETE /api/credits": "credits clear",
    "GET /api/audits": "audits",
    "DELETE /api/audits": "delete audits",
    "GET /api/plays": "plays",
    "GET /api/scores": "scores",
    "DELETE /api/scores/{game}": "delete {game}/scores",
    "DELETE /api/scores/{game}/{place}": "delete {game}/scores/{place}",
    "GET /api/packs": "packs",
    "GET /api/libraries": "libraries",
    "GET /api/libraries/{library}/roms": "roms {library}",
    "GET /api/wiring": "wiring",
    "GET /api/pairings": "pairings",
    "DELETE /api/pairings": "unpair",
    "POST /api/power/{action}": "power {action}",
}
"""The words to send for each route. Its answer is the verb's result, as JSON."""

routes = web.RouteTableDef()


def _add_simple_route(route: str, template: str) -> None:
    async def send(request: web.Request) -> web.Response:
        words = (word.format_map(request.match_info) for word in template.split())
        return web.json_response(await request.app[DAEMON].call(*words))

    routes.route(*route.split())(send)


for _route in _SIMPLE_ROUTES.items():
    _add_simple_route(*_route)


class SettingChange(msgspec.Struct):
    """A value of the type that the setting has in the configuration file."""

    value: Any


class PackQuery(msgspec.Struct, forbid_unknown_fields=True):
    """The file's name, and the options of `cabinet questions add`."""

    file: str
    name: str | None = None
    columns: str | None = None
    header: bool | None = None
    subject: str | None = None
    grade: int | None = None
    encoding: str | None = None


@routes.put("/api/settings/{key}")
async def change_setting(request: web.Request) -> web.Response:
    value = (await read_json(request, SettingChange)).value
    text = value if isinstance(value, str) else json.dumps(value)
    return web.json_response(await request.app[DAEMON].call("set", request.match_info["key"], text))


@routes.get("/api/wiring.svg", allow_head=False)
async def wiring_picture(request: web.Request) -> web.Response:
    svg = (await request.app[DAEMON].call("wiring"))["svg"]
    return web.Response(text=svg, content_type="image/svg+xml")


@routes.post("/api/packs/preview")
async def preview_pack(request: web.Request) -> web.Response:
    return await _send_pack(request, "check-pack")


@routes.post("/api/packs")
async def add_pack(request: web.Request) -> web.Response:
    return await _send_pack(request, "add-pack")


@routes.delete("/api/packs")
async def remove_pack(request: web.Request) -> web.Response:
    """The name is in the query, since a pack may be called "..", which no path can hold."""
    name = request.query.get("name", "")
    return web.json_response(await request.app[DAEMON].call("remove-pack", name))


@routes.get("/api/backup", allow_head=False)
async def backup(request: web.Request) -> web.StreamResponse:
    daemon = request.app[DAEMON]
    async with daemon.stream("backup", timeout_seconds=TRANSFER_TIMEOUT_SECONDS) as download:
        disposition = f'attachment; filename="{download.result["name"]}"'
        response = web.StreamResponse(headers={hdrs.CONTENT_DISPOSITION: disposition})
        response.content_length = download.result["size"]
        await response.prepare(request)
        try:
            async for chunk in download.chunks():
                await response.write(chunk)
        except (DaemonUnavailableError, ConnectionError):
            response.force_close()  # short of its length, so the browser discards it
    return response


@routes.post("/api/restore")
async def restore(request: web.Request) -> web.Response:
    return await _send_file(request, "restore")


@routes.get("/api/events", allow_head=False)
async def events(request: web.Request) -> web.WebSocketResponse:
    return await _relay(request, "events")


@routes.get("/api/switches", allow_head=False)
async def switches(request: web.Request) -> web.WebSocketResponse:
    return await _relay(request, "switches")


async def _send_pack(request: web.Request, verb: str) -> web.Response:
    try:
        query = msgspec.convert(dict(request.query), PackQuery, strict=False)
    except msgspec.ValidationError as error:
        raise CabinetError(f"The pack's options are invalid: {error}.") from None
    options = msgspec.structs.asdict(query)
    return await _send_file(request, verb, options.pop("file"), json.dumps(options))


async def _send_file(request: web.Request, *words: str) -> web.Response:
    size, chunks = file_size(request), file_chunks(request)
    return web.json_response(await request.app[DAEMON].upload(*words, size=size, chunks=chunks))


async def _relay(request: web.Request, verb: str) -> web.WebSocketResponse:
    """Pass one of the daemon's streams to a WebSocket, until either ends."""
    if (slots := request.app[DAEMON].page_stream_slots).locked():
        raise web.HTTPTooManyRequests(text="Too many of the owner's pages are open. Close one.")
    async with (
        slots,
        request.app[DAEMON].stream(verb) as stream,
        open_websocket(request) as websocket,
    ):
        sender = asyncio.create_task(_forward(stream, websocket))
        try:
            async for _ in websocket:  # reading is what answers pings and notices a close
                pass
        finally:
            sender.cancel()
    return websocket


async def _forward(stream: DaemonConnection, websocket: web.WebSocketResponse) -> None:
    with suppress(ConnectionError):
        async for message in stream:
            await websocket.send_json(message)
        await websocket.close(code=WSCloseCode.SERVICE_RESTART)
