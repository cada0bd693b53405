"""Serves the pages and their static files, and turns errors into pages or JSON."""

import html
from pathlib import Path

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from cabinet.errors import CabinetError
from cabinet.web.access import Role, allow, role_of
from cabinet.web.daemon_client import DaemonUnavailableError

DATA = Path(__file__).with_name("data")
"""Everything in it is public. A page holds no data: its scripts fetch that."""
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'"
)
"""Trusted Types make the browser refuse `innerHTML`, so users' text cannot become markup."""
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Server": "Cabinet",
}
_STATIC_FILES = {path.relative_to(DATA).as_posix() for path in DATA.rglob("*.*")}
_RETRY_SECONDS = 3

routes = web.RouteTableDef()


def page(name: str) -> web.FileResponse:
    """A file in `DATA`. Browsers check it for changes each time, so an upgrade shows at once."""
    return web.FileResponse(DATA / name, headers={hdrs.CACHE_CONTROL: "no-cache"})


@routes.get("/")
@allow(Role.STRANGER)
async def home(request: web.Request) -> web.StreamResponse:
    raise web.HTTPSeeOther("/owner" if await role_of(request) is Role.OWNER else "/pair")


@routes.get("/owner")
async def owner_page(request: web.Request) -> web.StreamResponse:
    return page("owner.html")


@routes.get("/static/{name:.+}")
@allow(Role.STRANGER)
async def static_file(request: web.Request) -> web.StreamResponse:
    if (name := request.match_info["name"]) not in _STATIC_FILES:
        raise web.HTTPNotFound
    return page(name)


async def add_security_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers.setdefault(hdrs.CACHE_CONTROL, "no-store")


@web.middleware
async def report_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except DaemonUnavailableError as error:
        return _error_response(request, 503, str(error))
    except CabinetError as error:
        return _error_response(request, 400, str(error))
    except web.HTTPNotFound:
        return _error_response(request, 404, "There is no such page.")
    except web.HTTPError as error:
        return _error_response(request, error.status, error.text or error.reason)


def _error_response(request: web.Request, status: int, message: str) -> web.Response:
    """A page for someone who followed a link, and `{"error": message}` for a script."""
    if "text/html" not in request.headers.get(hdrs.ACCEPT, ""):
        return web.json_response({"error": message}, status=status)
    if (status, request.path) == (403, "/owner"):
        raise web.HTTPSeeOther("/pair")
    text = (DATA / "error.html").read_text("utf-8").replace("{message}", html.escape(message))
    headers = {"Refresh": str(_RETRY_SECONDS)} if status == 503 else {}
    return web.Response(text=text, status=status, content_type="text/html", headers=headers)
