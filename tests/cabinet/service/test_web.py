"""The service menu's page for the web service."""

import pytest
import segno

from cabinet import paths
from cabinet.core import web_service
from cabinet.core.pairing import Role
from cabinet.core.web_links import Link, WebLinks
from cabinet.ui.qr_code import QUIET_ZONE_MODULES
from games.kit.canvas import Canvas, picture
from tests.cabinet.service.steps import go_to, pick, tap, visit

HOME, GUEST = "http://192.168.1.20:8080", "http://192.168.1.20:8080/join/0123456789abcdef"


def link(url):
    return Link(url, tuple("".join(map(str, row)) for row in segno.make_qr(url).matrix))


def install_web_service(cabinet):
    """Return the file that turns it on."""
    cabinet.hardware.pi.write(str(paths.WEB_UNIT))
    cabinet.hardware.pi.path(str(paths.SERVICE_STATE)).mkdir(parents=True)
    return cabinet.hardware.pi.path(str(paths.WEB_ENABLED))


def report_links(cabinet):
    addresses = (HOME, "http://arcade.local:8080")
    cabinet.machine.operator.web_links = WebLinks(addresses, link(HOME), link(GUEST))


@pytest.fixture
def systemctl(tmp_path, monkeypatch):
    """A script in its place, which logs its arguments beside itself."""
    script = tmp_path / "bin/systemctl"
    script.parent.mkdir()
    script.write_text('#!/bin/sh\necho "$@" >> "$0.log"\n')
    script.chmod(0o755)
    monkeypatch.setenv("PATH", str(script.parent))
    return script


def flip(cabinet):
    tap(cabinet, "fire")
    web_service._executor.submit(int).result()
    cabinet.wait(frames=1)
    return cabinet.shell.screen.selected.value


def texts(cabinet, monkeypatch):
    """Everything that the page writes, on one line."""
    written = []
    with monkeypatch.context() as patch:
        for name in ("text", "paragraph"):
            patch.setattr(Canvas, name, lambda _, text, *__, **___: written.append(text) or 0)
        cabinet.shell.screen.draw(picture(480, 360))
    return " ".join(" ".join(written).split())


def qr_code_on_screen(cabinet, modules):
    """Read the modules from the white square at the page's left."""
    cabinet.shell.screen.draw(canvas := picture(480, 360))
    area = [(x, y) for x in range(14, 175) for y in range(58, 214)]
    white = [place for place in area if canvas.surface.get_at(place)[:3] == (255, 255, 255)]
    (left, top), (right, _) = min(white), max(white)
    scale = (right + 1 - left) // (modules + 2 * QUIET_ZONE_MODULES)
    steps = [scale * (QUIET_ZONE_MODULES + n) for n in range(modules)]
    assert scale >= 3
    return tuple(
        "".join("01"[canvas.surface.get_at((left + x, top + y)).r == 0] for x in steps)
        for y in steps
    )


def test_it_is_off_until_it_is_turned_on_and_the_choice_is_stored(cabinet, systemctl):
    flag = install_web_service(cabinet)
    assert visit(cabinet, "Web service").selected.value == "Off"

    assert (flip(cabinet), flag.exists()) == ("On", True)
    cabinet.machine.service.leave()
    assert visit(cabinet, "Web service").selected.value == "On"
    assert (flip(cabinet), flag.exists()) == ("Off", False)

    assert systemctl.with_suffix(".log").read_text().splitlines() == [
        f"--no-ask-password --no-block {verb} cabinet-web.service" for verb in ("start", "stop")
    ]


def test_a_refusal_by_systemd_is_shown_with_its_fix(cabinet, systemctl, monkeypatch):
    install_web_service(cabinet)
    systemctl.write_text("#!/bin/sh\necho Access denied >&2; exit 1\n")
    visit(cabinet, "Web service")
    flip(cabinet)
    assert "Access denied `cabinet install` allows it." in texts(cabinet, monkeypatch)


def test_it_stays_off_if_the_choice_cannot_be_stored(cabinet, systemctl, monkeypatch):
    install_web_service(cabinet).parent.rmdir()
    visit(cabinet, "Web service")
    assert flip(cabinet) == "Off"
    assert "Cannot change /var/lib/cabinet/web-enabled" in texts(cabinet, monkeypatch)
    assert not systemctl.with_suffix(".log").exists()


def test_a_service_that_was_started_by_hand_cannot_be_switched(cabinet, systemctl):
    report_links(cabinet)
    assert "not installed" in visit(cabinet, "Web service").selected.refusal
    assert flip(cabinet) == "On"
    assert not systemctl.with_suffix(".log").exists()


def test_the_code_on_the_page_pairs_and_the_pairing_can_be_revoked(cabinet, monkeypatch):
    pairing = cabinet.machine.operator.pairing
    visit(cabinet, "Web service")
    assert "Pairing code" not in texts(cabinet, monkeypatch)
    report_links(cabinet)
    shown = texts(cabinet, monkeypatch)
    assert f"{HOME} http://arcade.local:8080" in shown

    token = pairing.pair(shown.partition("Pairing code ")[2][:7])
    cabinet.wait(frames=1)
    assert "1 paired" in texts(cabinet, monkeypatch)
    pick(cabinet, "Revoke every pairing", "No, go back")
    assert pairing.role_of(token) is Role.OWNER
    pick(cabinet, "Revoke every pairing", "Yes, revoke them")
    assert pairing.role_of(token) is None


def test_each_qr_code_is_drawn_whole_and_the_guests_link_can_be_renewed(cabinet, monkeypatch):
    pairing = cabinet.machine.operator.pairing
    old = pairing.guest_token()
    report_links(cabinet)
    visit(cabinet, "Web service")
    assert qr_code_on_screen(cabinet, len(link(HOME).qr)) == link(HOME).qr

    go_to(cabinet, "New link for guests")
    assert qr_code_on_screen(cabinet, len(link(GUEST).qr)) == link(GUEST).qr
    assert "Pairing code" not in texts(cabinet, monkeypatch)
    pick(cabinet, "New link for guests", "Yes, make one")
    assert pairing.role_of(old) is None


def test_a_cabinet_with_no_ip_address_says_that_it_has_no_network(cabinet, monkeypatch):
    report_links(cabinet)
    visit(cabinet, "Web service")
    assert "not on a network" not in texts(cabinet, monkeypatch)
    name = "http://arcade.local:8080"
    cabinet.machine.operator.web_links = WebLinks((name,), link(name))
    assert "not on a network" in texts(cabinet, monkeypatch)
