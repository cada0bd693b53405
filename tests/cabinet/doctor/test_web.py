"""The check of the web service."""

from pathlib import Path

import pytest

from cabinet import paths
from cabinet.doctor import web
from cabinet.install import files
from cabinet.install.root import InstallRoot

ADDRESS = "http://192.168.1.20:8080"
LIBRARY = '[[library]]\nsystem = "nes"\nfolder = "{}"\n'


def install(pi, is_on, state="active", restarts=0):
    list(files.install(InstallRoot(pi.root), Path("/opt/cabinet/bin/cabinet"), None, is_on, None))
    output = f"ActiveState={state}\\nNRestarts={restarts}\\n"
    pi.write("/bin/systemctl", f"#!/bin/sh\nprintf '{output}'\n", mode=0o755)


@pytest.fixture(autouse=True)
def no_such_user(monkeypatch):
    """This machine's own users must not matter."""
    monkeypatch.setattr(web, "service_user", lambda _: None)


def test_it_says_nothing_on_a_pc_and_asks_an_older_install_to_be_repeated(pi):
    assert pi.check("web") == ""
    install(pi, is_on=False)
    assert pi.check("web") == "ok: It is off. The service menu turns it on."
    pi.snapshot.path(paths.WEB_UNIT).unlink()
    assert pi.check("web").endswith("is not installed. Run `sudo cabinet install`.")


@pytest.mark.parametrize(
    ("state", "restarts", "addresses", "expected"),
    [
        ("active", 0, [ADDRESS], f"ok: It is running, at {ADDRESS}."),
        ("active", 0, None, "ok: It is running, and waiting for the daemon."),
        ("active", 0, [], "warning: The web service is turned on, but is not serving yet."),
        ("inactive", 0, [], "Run `sudo systemctl start cabinet-web`."),
        ("activating", 9, [], "restarted 9 times. See `journalctl -b -u cabinet-web`"),
    ],
)
def test_the_state_of_a_service_that_is_turned_on(pi, state, restarts, addresses, expected):
    install(pi, True, state, restarts)
    if addresses is not None:
        pi.running(web=addresses)
    assert expected in pi.check("web")


def test_a_new_library_needs_the_installer_again(pi):
    install(pi, is_on=False)
    pi.configure(LIBRARY.format("/srv/nes"))
    assert "changed since the installer ran. Run `sudo cabinet install`." in pi.check("web")
    install(pi, is_on=False)
    assert "warning" not in pi.check("web")


def test_a_folder_that_takes_no_uploads_is_named_once_the_service_is_on(pi):
    pi.configure(LIBRARY.format("/usr/share/games/nes"))
    install(pi, is_on=False)
    assert "warning" not in pi.check("web")
    install(pi, is_on=True)
    assert "warning: /usr/share/games/nes takes no uploads" in pi.check("web")


def test_a_folder_whose_permissions_could_not_be_set_is_named(pi, monkeypatch):
    monkeypatch.setattr(web, "service_user", lambda _: pi.snapshot.user)
    pi.configure(LIBRARY.format("/srv/nes"))
    install(pi, is_on=True)
    assert "may not write in /srv/nes. Run `sudo cabinet install`." in pi.check("web")
    pi.snapshot.path("/srv").chmod(0o700)
    assert "may not enter /srv. Run `sudo chmod a+x /srv`." in pi.check("web")
