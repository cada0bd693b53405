"""The live view: a picture of the cabinet's screen, which the page asks for again and again.

The daemon only copies its frame. Compressing it happens here, once for all viewers.
"""

import asyncio
import io
import time
import zlib
from typing import NamedTuple

from aiohttp import hdrs, web
from PIL import Image

from cabinet.web.daemon_client import DaemonClient

MIN_INTERVAL_SECONDS = 0.1
MAX_CPU_SHARE = 0.25
"""Of one core. A slow Pi sends fewer pictures, and keeps its time for the game."""

routes = web.RouteTableDef()


class Picture(NamedTuple):
    """A PNG, and the checksum of its pixels."""

    checksum: int | None
    png: bytes


class LiveView:
    """Takes a picture only when someone asks for one, and not too often."""

    def __init__(self, daemon: DaemonClient) -> None:
        self._daemon = daemon
        self._lock = asyncio.Lock()
        self._picture = Picture(None, b"")
        self._next_time = 0.0

    async def next_picture(self) -> Picture:
        """Everyone who is waiting when a picture is taken gets that picture."""
        next_time_when_asked = self._next_time
        async with self._lock:
            if self._next_time == next_time_when_asked:
                await asyncio.sleep(self._next_time - time.monotonic())
                await self._take_picture()
            return self._picture

    async def _take_picture(self) -> None:
        started = time.monotonic()
        async with self._daemon.stream("frame") as frame:
            pixels = b"".join([chunk async for chunk in frame.chunks()])
        size = (frame.result["width"], frame.result["height"])
        cpu_seconds = await asyncio.to_thread(self._encode, pixels, size, frame.result["format"])
        self._next_time = started + max(MIN_INTERVAL_SECONDS, cpu_seconds / MAX_CPU_SHARE)

    def _encode(self, pixels: bytes, size: tuple[int, int], pixel_format: str) -> float:
        """Returns the CPU time taken. zlib releases the GIL, so phones' presses do not wait."""
        started = time.thread_time()
        if (checksum := zlib.crc32(pixels)) != self._picture.checksum:
            png = io.BytesIO()
            image = Image.frombytes("RGB", size, pixels, "raw", pixel_format)
            image.save(png, "PNG", compress_level=1)
            self._picture = Picture(checksum, png.getvalue())
        return time.thread_time() - started


LIVE_VIEW = web.AppKey("live_view", LiveView)


@routes.get("/api/screen.png", allow_head=False)
async def screen(request: web.Request) -> web.Response:
    picture = await request.app[LIVE_VIEW].next_picture()
    headers = {hdrs.ETAG: f'"{picture.checksum}"'}
    if request.headers.get(hdrs.IF_NONE_MATCH) == headers[hdrs.ETAG]:
        return web.Response(status=304, headers=headers)
    return web.Response(body=picture.png, content_type="image/png", headers=headers)
