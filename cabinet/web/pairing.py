"""The routes by which an owner pairs and a guest joins. The daemon checks every code and token."""

import io

import msgspec
import segno
from aiohttp import web

from cabinet.web.access import COOKIES, Role, allow, role_of
from cabinet.web.address import ListenAddress
from cabinet.web.daemon_client import DAEMON
from cabinet.web.pages import page
from cabinet.web.request_body import read_json

ADDRESS = web.AppKey("address", ListenAddress)
_COOKIE_SECONDS = {Role.OWNER: 400 * 86_400, Role.GUEST: 86_400}
"""Browsers keep no cookie for longer than 400 days."""

routes = web.RouteTableDef()


class PairingRequest(msgspec.Struct):
    """The code as it was typed."""

    code: str


@routes.get("/pair")
@allow(Role.STRANGER)
async def pairing_page(request: web.Request) -> web.StreamResponse:
    return page("pair.html")


@routes.get("/api/session")
@allow(Role.STRANGER)
async def session(request: web.Request) -> web.Response:
    return web.json_response({"role": (await role_of(request)).name.lower()})


@routes.post("/api/session")
@allow(Role.STRANGER)
async def pair(request: web.Request) -> web.Response:
    code = (await read_json(request, PairingRequest)).code
    token = (await request.app[DAEMON].check("pair", code, request.remote or ""))["token"]
    return _with_cookie(web.json_response({"role": "owner"}), Role.OWNER, token)


@routes.delete("/api/session")
async def sign_out(request: web.Request) -> web.Response:
    await request.app[DAEMON].call("sign-out", request.cookies[COOKIES[Role.OWNER]])
    response = web.json_response(None)
    response.del_cookie(COOKIES[Role.OWNER])
    return response


@routes.get("/join/{token}")
@allow(Role.STRANGER)
async def join(request: web.Request) -> web.Response:
    token = request.match_info["token"]
    if await request.app[DAEMON].check("access", token) != "guest":
        raise web.HTTPForbidden(text="This link has expired. Scan the QR code on the cabinet.")
    return _with_cookie(web.Response(status=303, headers={"Location": "/play"}), Role.GUEST, token)


@routes.get("/api/guest-link")
async def guest_link(request: web.Request) -> web.Response:
    return web.json_response({"url": await _guest_url(request, "guest-link")})


@routes.post("/api/guest-link")
async def renew_guest_link(request: web.Request) -> web.Response:
    return web.json_response({"url": await _guest_url(request, "new-guest-link")})


@routes.get("/api/guest-link.svg")
async def guest_qr_code(request: web.Request) -> web.Response:
    svg = io.BytesIO()
    code = segno.make_qr(await _guest_url(request, "guest-link"))
    code.save(svg, kind="svg", light="#fff", omitsize=True)
    return web.Response(body=svg.getvalue(), content_type="image/svg+xml")


async def _guest_url(request: web.Request, verb: str) -> str:
    """It does not use the request's Host, which may be a name that guests' phones cannot find."""
    token = (await request.app[DAEMON].call(verb))["token"]
    return f"{request.app[ADDRESS].urls()[0]}/join/{token}"


def _with_cookie(response: web.Response, role: Role, token: str) -> web.Response:
    # A guest's cookie must survive the redirect from a link that another site or app opened.
    same_site = "Strict" if role is Role.OWNER else "Lax"
    response.set_cookie(
        COOKIES[role], token, max_age=_COOKIE_SECONDS[role], httponly=True, samesite=same_site
    )
    return response
