"""An asynchronous client for the daemon's control socket.

Each request has a connection of its own, so the client survives the daemon restarting.
"""

import asyncio
import json
from collections.abc import AsyncIterable, AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

from aiohttp import web

from cabinet.daemon.control_client import MAX_REPLY_BYTES, MAX_REQUEST_BYTES, TIMEOUT_SECONDS
from cabinet.errors import CabinetError

TRANSFER_TIMEOUT_SECONDS = 600
"""How long the daemon may take over a file, such as a large pack on a slow Pi."""
MAX_CHECKS_AT_ONCE = 8
MAX_PAGE_STREAMS = 24
"""Half of the daemon's streams, so that open tabs leave room for phones and owners' scripts."""
_BUFFER_BYTES = 256 * 1024


class DaemonUnavailableError(CabinetError):
    """The daemon is not running, or stopped before it answered."""


class DaemonConnection:
    """One request's connection. Iterate over it for a stream's messages."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self.result: Any = None
        """The daemon's first answer."""

    async def send(self, message: object) -> None:
        await self.write(json.dumps(message).encode() + b"\n")

    async def write(self, data: bytes) -> None:
        with _connection_errors():
            self._writer.write(data)
            await self._writer.drain()

    async def reply(self, timeout_seconds: float) -> Any:
        """Return the next answer's result, or raise its error as a `CabinetError`."""
        with _connection_errors():
            async with asyncio.timeout(timeout_seconds):
                reply = json.loads(await self._line())
        if "error" in reply:
            raise CabinetError(reply["error"])
        return reply["result"]

    async def chunks(self) -> AsyncIterator[bytes]:
        """Yield the bytes of a download, whose size is in the result."""
        for offset in range(0, size := self.result["size"], _BUFFER_BYTES):
            with _connection_errors():
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    chunk = await self._reader.readexactly(min(_BUFFER_BYTES, size - offset))
            yield chunk

    def __aiter__(self) -> "DaemonConnection":
        return self

    async def __anext__(self) -> Any:
        try:
            return json.loads(await self._line())
        except (OSError, EOFError):
            raise StopAsyncIteration from None

    async def _line(self) -> bytes:
        """A line may be longer than the buffer, which is small to keep downloads out of memory."""
        line = b""
        while len(line) < MAX_REPLY_BYTES:
            try:
                return line + await self._reader.readuntil()
            except asyncio.LimitOverrunError as overrun:
                line += await self._reader.readexactly(overrun.consumed)
        raise CabinetError("The cabinet's answer is too large.")


class DaemonClient:
    """Sends verbs to the daemon. A refusal raises `CabinetError`, with a message fit to show."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._check_slots = asyncio.Semaphore(MAX_CHECKS_AT_ONCE)
        self.page_stream_slots = asyncio.Semaphore(MAX_PAGE_STREAMS)

    async def check(self, *words: str) -> Any:
        """Send a token or a code. Anyone can cause this, so only a few are sent at once."""
        async with self._check_slots:
            return await self.call(*words)

    async def call(self, *words: str, timeout_seconds: float = TIMEOUT_SECONDS) -> Any:
        async with self.stream(*words, timeout_seconds=timeout_seconds) as connection:
            return connection.result

    @asynccontextmanager
    async def stream(
        self, *words: str, timeout_seconds: float = TIMEOUT_SECONDS
    ) -> AsyncIterator[DaemonConnection]:
        """Send a verb that keeps its connection, for messages or a download."""
        if len(json.dumps(words)) > MAX_REQUEST_BYTES:
            raise CabinetError("The request is over 64 kB. Send less text at a time.")
        with _connection_errors():
            reader, writer = await asyncio.open_unix_connection(self._path, limit=_BUFFER_BYTES)
        try:
            connection = DaemonConnection(reader, writer)
            await connection.send(words)
            connection.result = await connection.reply(timeout_seconds)
            yield connection
        finally:
            writer.close()

    async def upload(self, *words: str, size: int, chunks: AsyncIterable[bytes]) -> Any:
        """Send a verb with a file, which the daemon may refuse before any of it is read."""
        async with self.stream(*words, str(size)) as connection:
            async for chunk in chunks:
                await connection.write(chunk)
            return await connection.reply(TRANSFER_TIMEOUT_SECONDS)


DAEMON = web.AppKey("daemon", DaemonClient)


@contextmanager
def _connection_errors() -> Iterator[None]:
    try:
        yield
    except TimeoutError:
        raise DaemonUnavailableError("The cabinet did not answer in time. See its log.") from None
    except PermissionError:
        raise DaemonUnavailableError(
            "The web service may not open the cabinet's control socket. Its user must be in the "
            "socket's group."
        ) from None
    except (OSError, EOFError):
        raise DaemonUnavailableError("The cabinet is not running, or is restarting.") from None
