"""Phones' messages through a real web service and daemon, including bad ones."""

import asyncio
import json
import time
from concurrent.futures import ThreadPoolExecutor

import aiohttp
import pytest

from tests.daemons import eventually
from tests.web_service import WebService, guest_path

pytestmark = pytest.mark.slow

HELLO = json.dumps({"type": "hello", "key": "a phone's key"})
MOVE = {"type": "move", "control": "fire", "pressed": True, "time": 0}
BAD_HELLOS = ("", "[]", "{", '{"type": "hello"}', HELLO.replace("hello", "move"), "[" * 4000)
BAD_MESSAGES = {
    "not JSON": ["nonsense", "", "null", "[" * 4000],
    "invalid message": [
        "7",
        HELLO,
        '{"type": "switch", "layout": "console"}',
        '{"type": "pong", "sent": 1e999, "time": 0}',
        json.dumps(MOVE | {"time": float("nan")}),
        json.dumps(MOVE | {"time": 10**400}),
        json.dumps(MOVE | {"pressed": "yes"}),
        json.dumps(MOVE | {"type": "\ud800"}),
    ],
    "no control named": [json.dumps(MOVE | {"control": name}) for name in ("coin", "service")],
}


@pytest.fixture
def service(start_daemon):
    daemon = start_daemon()
    web = WebService(daemon.socket)
    yield daemon, web
    web.kill()
    assert "Traceback" not in daemon.log + web.log


def converse(daemon, web, *texts, then=None):
    """Send the texts as a guest, and return the reason that the cabinet gives for closing."""

    async def run():
        jar, headers = aiohttp.CookieJar(unsafe=True), {"Origin": web.url}
        async with aiohttp.ClientSession(web.url, cookie_jar=jar, headers=headers) as session:
            await session.get(guest_path(daemon))
            async with session.ws_connect("/api/phone") as websocket:
                for text in texts:
                    await websocket.send_str(text)
                async for message in websocket:
                    if (message := message.json())["type"] == "closed":
                        return message["reason"]
                    if then and message["type"] == "ping":
                        await websocket.send_json(message | {"type": "pong", "time": 0})
                        then()
        return None

    with ThreadPoolExecutor(1) as thread:  # Playwright may have left a loop running in this one
        return thread.submit(asyncio.run, run()).result()


def test_a_bad_message_ends_that_connection_with_the_reason_and_nothing_else(service):
    daemon, _ = service
    for hello in BAD_HELLOS:
        assert "first message is invalid" in converse(*service, hello), hello
    for reason, texts in BAD_MESSAGES.items():
        for text in texts:
            assert reason in converse(*service, HELLO, text), text
    assert "not JSON" in converse(*service, HELLO, '{}\n["credits", "add"]')
    assert "stopped answering" in converse(*service, HELLO)

    status = daemon.status
    assert (status["screen"], status["credits"], status["faults"]) == ("attract", 0, {})


def test_a_direction_is_released_when_the_web_service_dies(service):
    daemon, web = service
    daemon.ask("menu")
    seen = set()

    def kill_once_the_menu_is_scrolling():
        seen.add(daemon.status["marquee"])
        if len(seen) == 3:
            web.process.kill()

    converse(
        *service,
        HELLO,
        json.dumps(MOVE | {"control": "right"}),
        then=kill_once_the_menu_is_scrolling,
    )

    def is_still():
        first, shown = daemon.status["frames"], set()
        while (status := daemon.status)["frames"] < first + 30:
            shown.add(status["marquee"])
            time.sleep(0.02)
        return len(shown) == 1

    assert len(seen) >= 3
    eventually(is_still)
