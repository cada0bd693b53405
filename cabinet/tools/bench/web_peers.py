"""The two processes of the web benchmark: a bare WebSocket echo, and the daemon with timestamps.

With the argument "echo" it prints its URL and serves. With those of `cabinet run` it is the daemon,
and at exit prints as JSON how many milliseconds each phone's press took to be queued.
"""

import json
import socket
import sys
import time
from pathlib import Path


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


def run_timed_daemon(config: Path, state_dir: Path, control_socket: Path) -> None:
    """The benchmark's phones stamp their presses with this machine's monotonic clock."""
    from cabinet.daemon.frame_loop import open_daemon
    from cabinet.input.phone_messages import FromPhone, Move
    from cabinet.input.phones import PhoneConnection
    from cabinet.simulator.backend import SIMULATED

    delays_ms: list[float] = []
    with open_daemon(config, state_dir, control_socket, SIMULATED) as daemon:
        phones = daemon.machine.input.phones
        receive = phones.receive

        def timed_receive(connection: PhoneConnection, message: FromPhone) -> None:
            receive(connection, message)
            if isinstance(message, Move) and not connection.closed:
                delays_ms.append(1000 * time.monotonic() - message.time)

        phones.receive = timed_receive  # type: ignore[method-assign]
        daemon.run()
    print(json.dumps(delays_ms), flush=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["echo"]:
        serve_echo()
    else:
        flags = ("--config", "--state-dir", "--socket")
        run_timed_daemon(*(Path(sys.argv[sys.argv.index(flag) + 1]) for flag in flags))
