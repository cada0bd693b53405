"""Assembles the web service, and runs it."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from pathlib import Path

from aiohttp import web

from cabinet.web import (
    access,
    library_uploads,
    live_view,
    owner_api,
    pages,
    pairing,
    phone,
    phone_links,
    websockets,
)
from cabinet.web.address import ListenAddress
from cabinet.web.daemon_client import DAEMON, DaemonClient
from cabinet.web.request_body import MAX_JSON_BYTES

ROUTE_TABLES = (
    pages.routes,
    pairing.routes,
    phone.routes,
    owner_api.routes,
    live_view.routes,
    library_uploads.routes,
)
_BACKGROUND_TASKS = (
    websockets.watch_revocations,
    phone_links.publish,
    library_uploads.clean_up_folders,
)
_KEEP_ALIVE_SECONDS = 60
_SHUTDOWN_TIMEOUT_SECONDS = 1


def create_application(
    socket: Path, address: ListenAddress, host_names: Iterable[str] = ()
) -> web.Application:
    """`socket` is the daemon's, which need not be running."""
    app = web.Application(
        middlewares=(pages.report_errors, access.check_access), client_max_size=MAX_JSON_BYTES
    )
    app[DAEMON] = DaemonClient(socket)
    app[live_view.LIVE_VIEW] = live_view.LiveView(app[DAEMON])
    app[pairing.ADDRESS] = address
    app[access.HOST_NAMES] = access.host_names(host_names)
    app.on_response_prepare.append(pages.add_security_headers)
    websockets.add_to(app)
    app.cleanup_ctx.append(_run_background_tasks)
    for table in ROUTE_TABLES:
        app.add_routes(table)
    return app


async def _run_background_tasks(app: web.Application) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(function(app)) for function in _BACKGROUND_TASKS]
    yield
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)


def serve(socket: Path, address: ListenAddress, host_names: Iterable[str]) -> None:
    """Print the URL, and serve until SIGTERM or SIGINT."""
    with address.open() as listener:
        address = address._replace(port=listener.getsockname()[1])
        web.run_app(
            create_application(socket, address, host_names),
            sock=listener,
            print=lambda _: print(f"The web pages are at {address.urls()[0]}", flush=True),
            access_log=None,  # it would record guests' tokens, and wear out the card
            keepalive_timeout=_KEEP_ALIVE_SECONDS,
            shutdown_timeout=_SHUTDOWN_TIMEOUT_SECONDS,
            auto_decompress=False,
        )
