"""One guest serves every test, so each test sets up what it needs and puts back what it breaks."""

from contextlib import closing

import pytest

from tests.rig import prepare
from tests.rig.arcade import PANEL, Arcade
from tests.rig.cache import sole_use


@pytest.fixture(scope="session")
def installed():
    """A guest on which the owner has just run `sudo make install`."""
    with sole_use(), closing(prepare.bare_guest()) as guest:
        guest.power_on()
        arcade = Arcade(guest)
        arcade.transcript = prepare.make_install(guest, "PROFILE=two-sticks")
        arcade.fit_header()
        yield arcade


@pytest.fixture
def arcade(installed, request):
    """At the menu, with a stick, a hand controller and switches on the header."""
    guest = installed.guest
    if not guest.is_on:
        installed.power_on()
    installed.configure(PANEL)
    installed.await_inputs(stick1="ok", left="ok", console="ok")
    guest.run("journalctl --sync; journalctl -n 0 --cursor-file /var/tmp/cursor")
    yield installed
    if guest.is_on:
        guest.screen(request.node.name)
        log = guest.run("journalctl --sync; journalctl --cursor-file /var/tmp/cursor")
        print(log)  # pytest shows it if the test failed
        assert "Traceback" not in log
        assert "'stop-sigterm' timed out" not in log


@pytest.fixture
def guest(arcade):
    return arcade.guest
