"""The web service and the daemon start, stop and fail without each other."""

import asyncio
import re
import select
from contextlib import AsyncExitStack
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest

from cabinet.daemon.control_client import read_stream
from cabinet.input.phone_messages import MAX_PHONES
from cabinet.web.address import ListenAddress
from cabinet.web.daemon_client import MAX_PAGE_STREAMS
from tests.daemons import cabinet, eventually
from tests.web_service import UPGRADE, Client, WebService, owner_token

pytestmark = pytest.mark.slow


def test_play_goes_on_when_the_web_service_is_killed_while_it_is_in_use(site, owner):
    daemon = site.daemon
    daemon.ask("launch", "tic-tac-toe-3d")
    before = daemon.status
    doomed = WebService(daemon.socket)
    client = Client(doomed)
    client.headers["Cookie"] = owner.headers["Cookie"]

    async def kill_while_in_use():
        async with client.websocket("/api/events"), client.websocket("/api/switches") as switches:
            await switches.receive_json()
            assert client.get("/api/screen.png").status == 200
            upload = client.begin_upload("/api/restore", 100_000, b"SQLite")
            eventually(lambda: list(daemon.state_dir.rglob("The backup")))
            doomed.kill()
            upload.close()

    try:
        asyncio.run(kill_while_in_use())
    finally:
        doomed.kill()

    daemon.ask("press", "stick1", "fire")
    eventually(lambda: daemon.status["position"] != before["position"])
    assert (daemon.status["screen"], daemon.status["faults"]) == ("game", {})
    eventually(lambda: not list(daemon.state_dir.rglob("The backup")))
    assert "Traceback" not in daemon.log


def test_open_tabs_leave_streams_for_phones_and_scripts(site, owner):
    async def scenario():
        async with AsyncExitStack() as tabs:
            for _ in range(MAX_PAGE_STREAMS):
                await tabs.enter_async_context(owner.websocket("/api/events"))
            assert owner.get("/api/switches", **UPGRADE).status == 429
            scripts = [read_stream(site.daemon.socket, "events") for _ in range(2 * MAX_PHONES)]
            assert all(next(script)["event"] == "screen" for script in scripts)

    asyncio.run(scenario())
    eventually(lambda: owner.get("/api/events", **UPGRADE).status == 101)


def test_a_paired_device_carries_on_after_the_daemon_restarts(site, owner):
    async def stop_with_a_page_open():
        async with owner.websocket("/api/events") as events:
            site.daemon.stop()
            async for _ in events:
                pass
            return events.close_code

    async def revoke_with_a_page_open():
        async with owner.websocket("/api/events") as events:
            site.daemon.ask("unpair")
            async for _ in events:
                pass
            return events.close_code

    assert asyncio.run(stop_with_a_page_open()) == aiohttp.WSCloseCode.SERVICE_RESTART
    answer, page = owner.get("/api/status"), owner.get("/owner", Accept="text/html")
    assert (answer.status, answer.error) == (503, "The cabinet is not running, or is restarting.")
    assert page.status == 503 and page.headers["Refresh"]
    assert site.stranger().get("/pair").status == 200

    site.start_daemon()

    assert owner.get("/api/status").json["credits"] == 0
    assert asyncio.run(revoke_with_a_page_open()) == aiohttp.WSCloseCode.POLICY_VIOLATION


@pytest.mark.long
def test_a_revoked_websocket_is_dropped_though_its_peer_has_stopped_reading(site, owner):
    ping = b"\x89\xfd" + bytes(4 + 125)
    with owner.raw_websocket("/api/events") as peer:
        peer.settimeout(2)
        with pytest.raises(TimeoutError):  # the unread pongs have filled every buffer
            for _ in range(1000):
                peer.sendall(ping * 1000)

        site.daemon.ask("unpair")

        hang_up = select.poll()
        hang_up.register(peer, select.POLLRDHUP)
        assert hang_up.poll(15_000)


@pytest.mark.long
def test_it_stays_under_70_mb_and_loads_no_pygame_while_it_handles_a_larger_file(site, owner):
    for _ in range(3):
        assert owner.get("/api/screen.png").status == 200
    assert owner.get("/api/guest-link.svg").status == 200
    size = 80_000_000
    chunks = (bytes(size // 100) for _ in range(100))

    answer = owner.post("/api/restore", chunks, Content_Length=str(size))

    assert answer.status == 400 and "not a backup" in answer.error
    process = Path(f"/proc/{site.service.process.pid}")
    peak_kb = int(re.search(r"VmHWM:\s*(\d+)", (process / "status").read_text())[1])
    assert peak_kb * 1024 < 70_000_000
    assert "pygame" not in (process / "maps").read_text()


def test_it_answers_to_a_name_that_it_is_given_and_stops_cleanly(tmp_path):
    service = WebService(tmp_path / "control", "--host-name", "Arcade.Example")
    try:
        assert Client(service).get("/pair", Host="arcade.example", Origin=None).status == 200
        service.process.terminate()
        assert service.process.wait(60) == 0
    finally:
        service.kill()


@pytest.mark.long
def test_play_starts_it_on_loopback_and_never_leaves_it_running(start_daemon):
    daemon = start_daemon("play", "--web", "--listen", "0")
    url = eventually(lambda: re.search(r"The web pages are at (http://127.0.0.1:\d+)", daemon.log))
    client = Client(SimpleNamespace(url=url[1]), owner=owner_token(daemon))
    assert client.get("/api/status").json["screen"] == "attract"
    (child,) = (pid for pid in daemon.children() if b"\0web\0" in command_line(pid))

    daemon.kill()

    eventually(lambda: not command_line(child))


@pytest.mark.long
def test_play_says_that_the_port_is_in_use_before_it_starts(tmp_path):
    with ListenAddress(port=0).open() as taken:
        port = taken.getsockname()[1]
        done = cabinet("play", "--listen", port, "--state-dir", tmp_path / "state")

    assert done.returncode == 1 and f"Cannot listen on 127.0.0.1:{port}" in done.stderr
    assert not (tmp_path / "state").exists()


def command_line(pid):
    """Empty once the process has ended."""
    try:
        return Path(f"/proc/{pid}/cmdline").read_bytes()
    except OSError:
        return b""
