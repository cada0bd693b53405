"""Reads a request's body: a little JSON, or a file that is streamed."""

import asyncio
from collections.abc import AsyncIterator
from typing import TypeVar

import msgspec
from aiohttp import hdrs, web

from cabinet.errors import CabinetError
from cabinet.web.access import require_access

T = TypeVar("T")

MAX_JSON_BYTES = 16_384
STALL_TIMEOUT_SECONDS = 30


async def read_json(request: web.Request, shape: type[T]) -> T:
    try:
        async with asyncio.timeout(STALL_TIMEOUT_SECONDS):
            return msgspec.json.decode(await request.read(), type=shape)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise CabinetError(f"The request is not valid: {error}.") from None
    except (TimeoutError, ConnectionError):
        raise web.HTTPRequestTimeout from None


def file_size(request: web.Request) -> int:
    """The size is needed in advance, so that a file is refused before it takes any room."""
    if request.content_length is None or hdrs.CONTENT_ENCODING in request.headers:
        raise web.HTTPLengthRequired(text="Send the file uncompressed, with a Content-Length.")
    return request.content_length


async def file_chunks(request: web.Request) -> AsyncIterator[bytes]:
    """Yield the body. The last piece is withheld if access was revoked while the file arrived."""
    remaining = file_size(request)
    while remaining:
        try:
            async with asyncio.timeout(STALL_TIMEOUT_SECONDS):
                chunk = await request.content.readany()
        except (TimeoutError, ConnectionError):
            chunk = b""
        if not chunk:
            raise CabinetError("The upload was interrupted, and nothing was saved. Try again.")
        remaining -= len(chunk)
        if not remaining:
            await require_access(request)
        yield chunk
