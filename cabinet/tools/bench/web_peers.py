"""The two processes of the web benchmark: a bare WebSocket echo, and the daemon with timestamps.

With the argument "echo" it prints its URL and serves. With any others it is `cabinet`, and at exit
prints as JSON how many milliseconds each phone's press took to be queued.
"""

import json
import socket
import sys
import time


def serve_echo() -> None:
    from aiohttp import web

    async def echo(request: web.Request) -> web.WebSocketResponse:
        websocket = web.WebSocketResponse(compress=False)
        await websocket.prepare(request)
        async for message in websocket:
            await websocket.send_str(message.data)
        return websocket

    app, listener = web.Application(), socket.create_server(("127.0.0.1", 0))
    app.router.add_get("/", echo)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    web.run_app(app, sock=listener, print=None, access_log=None)


def run_timed_daemon() -> None:
    """The benchmark's phones stamp their presses with this machine's monotonic clock."""
    from unittest.mock import patch

    from cabinet.cli import main
    from cabinet.input.phone_messages import FromPhone, Move
    from cabinet.input.phones import PhoneConnection, PhoneInputs

    delays_ms: list[float] = []
    receive = PhoneInputs.receive

    def timed_receive(self: PhoneInputs, connection: PhoneConnection, message: FromPhone) -> None:
        receive(self, connection, message)
        if isinstance(message, Move) and not connection.closed:
            delays_ms.append(1000 * time.monotonic() - message.time)

    with patch.object(PhoneInputs, "receive", timed_receive):
        main(standalone_mode=False)
    print(json.dumps(delays_ms), flush=True)


if __name__ == "__main__":
    (serve_echo if sys.argv[1:] == ["echo"] else run_timed_daemon)()
