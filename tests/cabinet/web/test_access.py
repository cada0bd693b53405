"""Who gets in, tried against a real daemon and a real web service."""

import asyncio
import re
import socket
from pathlib import Path

import aiohttp
import pytest

from cabinet.core.pairing import ATTEMPTS_IN_ALL
from cabinet.web.address import ListenAddress
from cabinet.web.application import create_application
from tests.web_service import UPGRADE, Client, guest_path, owner_token

pytestmark = pytest.mark.slow

APPLICATION = create_application(Path("no-socket"), ListenAddress())
ROUTES = sorted({(route.method, route.resource.canonical) for route in APPLICATION.router.routes()})
OPEN_TO_STRANGERS = {
    ("GET", "/"),
    ("GET", "/pair"),
    ("GET", "/static/{name}"),
    ("GET", "/join/{token}"),
    ("GET", "/api/session"),
    ("POST", "/api/session"),
}
OPEN_TO_GUESTS = OPEN_TO_STRANGERS | {("GET", "/play"), ("GET", "/api/phone")}
EXAMPLES = {
    "name": "theme.css",
    "key": "sound.volume",
    "game": "attacks",
    "place": "1",
    "action": "off",
    "library": "nes",
}
WEBSOCKETS = ("/api/events", "/api/switches", "/api/phone")
OTHER_SITE = "http://other.example"


def walk(site, client, **headers):
    """Try every route of the router, and return each one's status."""
    values = EXAMPLES | {"token": site.daemon.ask("guest-link")["token"]}
    statuses = {}
    for method, pattern in ROUTES:
        upgrade = UPGRADE if method == "GET" and pattern in WEBSOCKETS else {}
        answer = client.request(method, pattern.format_map(values), **upgrade, **headers)
        assert "default-src 'none'" in answer.headers["Content-Security-Policy"], pattern
        assert answer.headers["X-Content-Type-Options"] == "nosniff", pattern
        statuses[method, pattern] = answer.status
    return statuses


def admitted(statuses):
    return {
        ("GET" if method == "HEAD" else method, pattern)
        for (method, pattern), status in statuses.items()
        if status != 403
    }


def test_a_stranger_is_refused_on_every_route_but_pairing_and_joining(site):
    assert admitted(walk(site, site.stranger())) == OPEN_TO_STRANGERS


def test_a_guest_is_refused_on_every_route_but_those_and_the_controller(site):
    assert admitted(walk(site, site.guest())) == OPEN_TO_GUESTS
    assert site.daemon.status["credits"] == 0


def test_a_guests_token_is_worth_nothing_in_the_owners_cookie(site):
    client = Client(site.service, owner=site.daemon.ask("guest-link")["token"])

    assert client.get("/api/status").status == 403


def test_another_sites_page_is_refused_on_every_route_even_with_the_owners_cookie(site, owner):
    assert set(walk(site, owner, Origin=OTHER_SITE).values()) == {403}


def test_another_host_name_is_refused_on_every_route(site, owner):
    statuses = walk(site, owner, Host="other.example", Origin=OTHER_SITE)

    assert set(statuses.values()) == {421}


@pytest.mark.parametrize("origin", [None, "null", "http://127.0.0.1:1", "{url}.other.example"])
def test_a_change_or_a_websocket_needs_the_services_own_origin(site, owner, origin):
    origin = origin and origin.format(url=owner.url)

    assert owner.post("/api/credits", Origin=origin).status == 403
    assert owner.get("/api/events", Origin=origin, **UPGRADE).status == 403
    assert site.daemon.status["credits"] == 0


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8080", 200),
        ("192.168.1.20", 200),
        ("[fd00::2]:8080", 200),
        ("{name}", 200),
        ("{name}.LOCAL.:8080", 200),
        ("{name}.other.example", 421),
        ("127.0.0.1.other.example", 421),
        ("[not-an-address", 421),
    ],
)
def test_it_answers_to_ip_addresses_and_its_own_names(site, host, status):
    host = host.format(name=socket.gethostname().partition(".")[0])

    assert site.stranger().get("/pair", Host=host, Origin=None).status == status


@pytest.mark.parametrize("name", ["../pages.py", "%2e%2e%2fpages.py", "/theme.css", "owner"])
def test_only_the_pages_own_files_are_served(site, name):
    assert site.stranger().get(f"/static/{name}").status == 404


def test_a_code_pairs_one_device_with_a_cookie_that_scripts_cannot_read(site):
    code = {"code": site.daemon.ask("pair-code")["code"]}

    cookie = site.stranger().post("/api/session", code).headers["Set-Cookie"]
    again = site.stranger().post("/api/session", code)

    assert "HttpOnly" in cookie and "SameSite=Strict" in cookie
    paired = Client(site.service, owner=re.match(r"cabinet_owner=(\w+)", cookie)[1])
    assert paired.get("/").headers["Location"] == "/owner"
    assert again.status == 400 and "Set-Cookie" not in again.headers


def test_wrong_codes_lock_out_only_the_address_that_sent_them(site):
    guesser = Client(site.service, address="127.0.0.2")
    code = {"code": site.daemon.ask("pair-code")["code"]}
    for _ in range(ATTEMPTS_IN_ALL):
        guesser.post("/api/session", {"code": "wrong"})

    assert "Too many wrong codes" in guesser.post("/api/session", code).error
    assert site.stranger().post("/api/session", code).json == {"role": "owner"}


@pytest.mark.parametrize(
    "body", [b"", b"[]", b'{"code": 1}', b'{"code": "\xff"}', pytest.param(b"[" * 9000, id="deep")]
)
def test_a_malformed_request_is_told_so(site, body):
    answer = site.stranger().post("/api/session", body)

    assert (answer.status, answer.error[:24]) == (400, "The request is not valid")


def test_a_stranger_cannot_send_a_large_body(site):
    assert site.stranger().post("/api/session", {"code": "1" * 20_000}).status == 413


def test_a_guests_link_stops_working_when_it_is_changed(site, owner):
    path, guest = guest_path(site.daemon), site.guest()
    assert owner.get("/api/guest-link").json == {"url": site.service.url + path}
    assert site.stranger().get(path).headers["Location"] == "/play"

    owner.post("/api/guest-link")

    assert guest.get("/play").status == 403
    page = site.stranger().get(path, Accept="text/html")
    assert page.status == 403 and b"This link has expired" in page.body


def test_an_owners_token_is_not_a_guests_link(site):
    assert site.stranger().get(f"/join/{owner_token(site.daemon)}").status == 403


def test_signing_out_revokes_that_device_alone(site, owner):
    other = site.owner()

    owner.request("DELETE", "/api/session")

    assert (owner.get("/api/status").status, other.get("/api/status").status) == (403, 200)


async def close_code(websocket):
    async for _ in websocket:
        pass
    return websocket.close_code


def test_revoking_closes_open_websockets(site, owner):
    async def scenario():
        async with owner.websocket("/api/events") as events:
            async with site.guest().websocket("/api/phone") as phone:
                site.daemon.ask("new-guest-link")
                assert await close_code(phone) == aiohttp.WSCloseCode.POLICY_VIOLATION
            site.daemon.ask("marquee", "STILL PAIRED")
            while (await events.receive_json()).get("text") != "STILL PAIRED":
                pass
            site.daemon.ask("unpair")
            assert await close_code(events) == aiohttp.WSCloseCode.POLICY_VIOLATION

    asyncio.run(asyncio.wait_for(scenario(), 60))


def test_the_manual_lists_every_route():
    manual = (Path(__file__).parents[3] / "docs/owners/web.md").read_text()
    documented = {
        (method, path)
        for methods, path in re.findall(r"`((?:[A-Z]+, )*[A-Z]+) (/[^`?]*)", manual)
        for method in methods.split(", ")
    }

    assert documented == {route for route in ROUTES if route[0] != "HEAD"}
