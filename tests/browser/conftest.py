"""Fixtures for tests in headless Chromium. Mark each module with `pytest.mark.browser`."""

import os
import shutil

import pytest

SIZES = {
    "phone": {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True},
    "laptop": {"viewport": {"width": 1366, "height": 768}},
}
TIMEOUT_MS = 90_000
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")
"""The headless shell has no windows or tabs of its own to start, so it is quicker."""
_LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@pytest.fixture(scope="module")
def chromium():
    """Not for the session: Playwright keeps an event loop running, which breaks `asyncio.run`."""
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if not (program or os.environ.get("CI")):
        pytest.skip("needs Debian's chromium")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[_LOOPBACK_ONLY])


@pytest.fixture(scope="module")
def site():
    """A cabinet with a month of plays and some high scores, and its web service."""
    from tests.browser.owner import add_history
    from tests.web_service import Site

    site = Site()
    add_history(site.folder / "state")
    with site:
        yield site


@pytest.fixture
def open_page(chromium):
    """Opens a URL on a new device, with its own cookies. `options` are those of a browser context.

    A script error, or anything that the Content-Security-Policy blocks, fails the test.
    """
    contexts, errors = [], []

    def note_violation(message):
        if "Content Security Policy" in message.text or "Trusted" in message.text:
            errors.append(message.text)

    def open_page(url, size="phone", cookies=None, **options):
        contexts.append(context := chromium.new_context(**SIZES[size] | options))
        context.set_default_timeout(TIMEOUT_MS)
        for name, value in (cookies or {}).items():
            context.add_cookies(
                [{"name": name, "value": value, "domain": "127.0.0.1", "path": "/"}]
            )
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", note_violation)
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
