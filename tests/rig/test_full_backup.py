"""`cabinet backup --full` and `restore`, with the service's real paths and user."""

import pytest

from tests.rig.arcade import CONFIG

pytestmark = pytest.mark.rig

HOME = "/var/lib/cabinet"
SAVE = f"{HOME}/.mame/nvram/pacman"
FILE = "/var/tmp/full.zip"


def test_an_emptied_card_becomes_the_same_cabinet(arcade, guest):
    arcade.ask("press", "console", "coin")
    credits, config = arcade.status()["credits"], guest.run(f"cat {CONFIG}")
    guest.run(f"runuser -u cabinet -- sh -c 'mkdir -p {HOME}/.mame/nvram; echo 3333360 > {SAVE}'")
    guest.run(f"rm -f {FILE}; cabinet backup --full {FILE}")
    guest.run(f"systemctl stop cabinet; find {HOME} -mindepth 1 -delete; rm {CONFIG}")
    try:
        guest.run(f"cabinet restore {FILE}")
        not_the_services = guest.run(f"find {HOME} ! -user cabinet -o ! -group cabinet")
    finally:
        guest.run("systemctl start cabinet")

    assert not_the_services == ""
    assert guest.run(f"stat -c '%U %a' {CONFIG}") == "root 644"
    assert (guest.run(f"cat {CONFIG}"), guest.run(f"cat {SAVE}")) == (config, "3333360")
    arcade.await_inputs(stick1="ok", left="ok", console="ok")
    arcade.ask("press", "console", "coin")
    status = arcade.status()
    assert (status["credits"], status["error"]) == (credits + 1, None)
    assert not status["faults"].keys() & {"disk", "database"}
