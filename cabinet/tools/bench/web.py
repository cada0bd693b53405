"""Benchmarks the web service on loopback, with eight phones playing and an owner's live view.

The phones speak the page's protocol over real WebSockets, to a real `cabinet web` and daemon.
"""

import asyncio
import json
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from random import Random

import aiohttp

from cabinet.errors import CabinetError
from cabinet.input.phone_messages import MAX_PHONES
from cabinet.tools.bench import Measurement, percentile, processes
from cabinet.tools.bench.processes import MeasuredProcess

SECONDS = 45
_WARM_UP_SECONDS = 3
"""A game's first frames draw the pictures that later ones reuse."""
_MEAN_GAP_SECONDS = 0.1
"""Between one phone's edges, so it presses five times a second."""
_PEERS = "cabinet.tools.bench.web_peers"


@dataclass
class _Load:
    """What the clients measured."""

    echoes_ms: list[float] = field(default_factory=list)
    pictures: int = 0
    missed_frames: int = 0
    bare_missed_frames: int = 0
    web_cpu_seconds: float = 0


def measure() -> Iterator[Measurement]:
    """Run the benchmarks, which take about a minute."""
    web_words = ("-m", "cabinet", "web", "--socket", "control", "--listen", "127.0.0.1:0")
    with (
        processes.start_bare_pygame() as bare,
        processes.start_daemon(module=_PEERS) as daemon,
        processes.start_python(*web_words, cwd=daemon.folder) as web,
        processes.start_python("-m", _PEERS, "echo") as echo,
    ):
        daemon.ctl("launch", "tic-tac-toe-3d")
        time.sleep(_WARM_UP_SECONDS)
        clients = _Clients(_read_url(web), _read_url(echo), daemon)
        load = asyncio.run(clients.run(bare, web.pid))
        megabytes, bare_megabytes = _peak_megabytes(web.pid), _peak_megabytes(echo.pid)
        daemon.process.terminate()
        delays_ms = json.loads(daemon.process.communicate()[0].splitlines()[-1])
    for name, percent in (("median", 50), ("99th percentile", 99)):
        delay, echoed = percentile(delays_ms, percent), percentile(load.echoes_ms, percent)
        name = f"a phone's press to its queued event, {name} of {len(delays_ms)}"
        limit = echoed + 5 if percent == 99 else None
        yield Measurement(name, delay, "ms", echoed, "a bare WebSocket echo", limit)
    name, missed = (
        f"missed in {SECONDS} s with eight phones and a live view",
        load.bare_missed_frames,
    )
    yield Measurement(name, load.missed_frames, "frames", missed, "a bare pygame process", missed)
    yield Measurement("the live view's rate", load.pictures / SECONDS, "pictures a second")
    yield Measurement("the service's CPU", 100 * load.web_cpu_seconds / SECONDS, "% of a core")
    name = "the service's peak memory"
    yield Measurement(name, megabytes, "MB", bare_megabytes, "a bare aiohttp server", limit=70)


class _Clients:
    """The phones, the owner's browser and the echo's clients, which share one event loop."""

    def __init__(self, url: str, echo_url: str, daemon: MeasuredProcess) -> None:
        self._url, self._echo_url, self._daemon = url, echo_url, daemon
        self._load = _Load()
        self._random = Random(1)

    async def run(self, bare: MeasuredProcess, web_pid: int) -> _Load:
        def totals() -> tuple[int, int, float]:
            missed = self._daemon.ctl("status")["missed"]
            return missed, bare.missed_frames(), processes.cpu_seconds(web_pid)

        jar, headers = aiohttp.CookieJar(unsafe=True), {"Origin": self._url}
        async with aiohttp.ClientSession(
            cookie_jar=jar, headers=headers, raise_for_status=True
        ) as session:
            code = self._daemon.ctl("pair-code")["code"]
            await session.post(f"{self._url}/api/session", json={"code": code})
            before = totals()
            tasks = [
                *(asyncio.create_task(self._phone(session, n)) for n in range(MAX_PHONES)),
                *(asyncio.create_task(self._echo(session)) for _ in range(MAX_PHONES)),
                asyncio.create_task(self._watch(session)),
            ]
            ended, running = await asyncio.wait(
                tasks, timeout=SECONDS, return_when=asyncio.FIRST_COMPLETED
            )
            for task in running:
                task.cancel()
            after = totals()
            for task in ended:
                raise CabinetError(f"A client stopped early: {task.exception() or 'it was closed'}")
        load = self._load
        load.missed_frames, load.bare_missed_frames = after[0] - before[0], after[1] - before[1]
        load.web_cpu_seconds = after[2] - before[2]
        return load

    async def _phone(self, session: aiohttp.ClientSession, number: int) -> None:
        async with session.ws_connect(f"{self._url}/api/phone") as websocket:
            await websocket.send_json({"type": "hello", "key": f"benchmark {number}"})
            pressing = asyncio.create_task(self._press(websocket))
            try:
                async for message in websocket:
                    if (ping := message.json())["type"] == "ping":
                        await websocket.send_json(ping | {"type": "pong", "time": _now_ms()})
            finally:
                pressing.cancel()

    async def _echo(self, session: aiohttp.ClientSession) -> None:
        async with session.ws_connect(self._echo_url) as websocket:
            pressing = asyncio.create_task(self._press(websocket))
            try:
                async for message in websocket:
                    self._load.echoes_ms.append(_now_ms() - message.json()["time"])
            finally:
                pressing.cancel()

    async def _press(self, websocket: aiohttp.ClientWebSocketResponse) -> None:
        """Move the game's cursor, at random times so that no phase of the frame is favoured."""
        for control in cycle(("right", "down", "left", "down")):
            for pressed in (True, False):
                await asyncio.sleep(self._random.uniform(0, 2 * _MEAN_GAP_SECONDS))
                move = {"type": "move", "control": control, "pressed": pressed, "time": _now_ms()}
                await websocket.send_json(move)

    async def _watch(self, session: aiohttp.ClientSession) -> None:
        """Ask for one picture after another, as the owner's page does."""
        while True:
            async with session.get(f"{self._url}/api/screen.png") as response:
                await response.read()
            self._load.pictures += 1


def _now_ms() -> float:
    return 1000 * time.monotonic()


def _read_url(process: subprocess.Popen[bytes]) -> str:
    assert process.stdout is not None
    if not (line := process.stdout.readline()):
        raise CabinetError("The web service did not start. Try `cabinet web`.")
    return str(line.split()[-1].decode())


def _peak_megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024
