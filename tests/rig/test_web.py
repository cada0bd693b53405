"""The web service's unit, under real systemd and polkit. Requests stay on the guest's loopback."""

import json

import pytest

from tests.rig.arcade import CONFIG, PANEL
from tests.rig.guest import until

pytestmark = pytest.mark.rig

SERVICE_PIN = 2
ROMS = "/srv/cabinet/roms/atari2600"
DRIVE_ROMS = "/srv/My 100% [NES]"


def unit(guest, name):
    return guest.run(f"systemctl show --value -p {name} cabinet-web")


def await_serving(arcade):
    return until(lambda: arcade.status().get("web"))


def request(guest, method, path, file="", status=200):
    seen = guest.run(f"python3 -IS /share/inside/web_client.py {method} '{path}' {file}")
    answer = guest.run("head -c 100000 /run/answer")
    assert int(seen) == status, answer
    return answer


def pair(arcade):
    code = arcade.ask("pair-code")["code"]
    arcade.guest.write("/run/code", json.dumps({"code": code}))
    request(arcade.guest, "POST", "/api/session", "/run/code")


def switch_in_the_service_menu(arcade):
    arcade.configure(f'{PANEL}[inputs.door]\nkind = "switches"\npins.service = {SERVICE_PIN}\n')
    arcade.await_inputs(door="ok", stick1="ok")
    arcade.tap(SERVICE_PIN)
    arcade.await_status(screen="service")
    for control in ("down", "down", "fire", "fire"):
        arcade.tap_stick(control)


@pytest.fixture
def serving(arcade, guest):
    """The service is on, for the rest of this module."""
    if unit(guest, "ActiveState") != "active":
        switch_in_the_service_menu(arcade)
    await_serving(arcade)
    arcade.ask("menu")


@pytest.fixture(scope="module", autouse=True)
def turn_off_afterwards(installed):
    yield
    if installed.guest.is_on:
        installed.guest.run("rm -f /var/lib/cabinet/web-enabled; systemctl stop cabinet-web")


def test_it_is_off_until_the_service_menu_turns_it_on(arcade, guest):
    assert "The web service is off" in arcade.transcript
    assert unit(guest, "ActiveState") == "inactive"

    switch_in_the_service_menu(arcade)

    assert await_serving(arcade) == ["http://rig.local:8080"]
    arcade.await_picture()
    guest.screen("web-service-page")
    assert json.loads(request(guest, "GET", "/api/session")) == {"role": "stranger"}


def test_an_owner_pairs_uploads_roms_and_restores_a_backup(serving, arcade, guest):
    arcade.configure(f'{PANEL}[[library]]\nsystem = "nes"\nfolder = "{DRIVE_ROMS}"\n')
    assert "since the installer ran" in dict(arcade.doctor())["web"]
    guest.run("runuser -u owner -- sudo cabinet install; head -c 4096 /dev/urandom > /run/rom")
    await_serving(arcade)
    request(guest, "GET", "/api/status", status=403)
    pair(arcade)

    for library, rom in (("atari2600", f"{ROMS}/Cave.a26"), ("nes", f"{DRIVE_ROMS}/Cave.nes")):
        name = rom.rpartition("/")[2]
        request(guest, "POST", f"/api/libraries/{library}/files?file={name}", "/run/rom")
        until(lambda library=library: "Cave" in json.dumps(arcade.ask("roms", library)))
        guest.run(f"runuser -u cabinet -- cmp /run/rom '{rom}'; runuser -u owner -- rm '{rom}'")

    credits = arcade.status()["credits"]
    request(guest, "GET", "/api/backup")
    guest.run("mv /run/answer /run/backup")
    request(guest, "POST", "/api/credits")
    arcade.await_status(credits=credits + 1)
    request(guest, "POST", "/api/restore", "/run/backup")
    arcade.await_status(credits=credits)

    checks = json.loads(request(guest, "GET", "/api/doctor"))["checks"]
    assert [check["status"] for check in checks if check["name"] == "web"] == ["ok"]
    arcade.configure(PANEL)
    guest.run("cabinet install")


def test_it_writes_only_in_library_folders_and_sees_no_state_or_device(serving, guest):
    pid = unit(guest, "MainPID")
    lines = guest.run(f"cat /proc/{pid}/status").splitlines()
    status = {key: value.split() for key, _, value in (line.partition(":") for line in lines)}
    assert set(status["Uid"]) == {guest.run("id -u cabinet-web")}
    assert (status["CapBnd"], status["NoNewPrivs"], status["Seccomp"]) == (["0" * 16], ["1"], ["2"])

    ids = f"--reuid cabinet-web --regid cabinet-web --groups {','.join(status['Groups'])}"
    as_the_service = f"nsenter -m -t {pid} setpriv {ids}"
    writable = guest.attempt(
        f"{as_the_service} find /dev/shm /etc /opt/cabinet/bin /run /srv /usr/local /var -writable "
        "-not -type l -not -type s"
    )
    systems = ("arcade", "atari2600", "gameboy", "intellivision", "nes")
    its_own_tmp = "/var/tmp"
    assert set(writable.out.split()) == {its_own_tmp, *(f"/srv/cabinet/roms/{s}" for s in systems)}
    for path in (CONFIG, "/var/lib/cabinet/cabinet.db", "/dev/uinput", "/dev/gpiochip0"):
        guest.run(f"test -r {path}")
        assert guest.attempt(f"{as_the_service} test -r {path}").status == 1, path
    print(guest.run("systemd-analyze security --threshold=20 cabinet-web").splitlines()[-1])


def test_polkit_lets_the_daemon_start_and_stop_this_unit_alone(serving, arcade, guest):
    def is_allowed(user, words):
        command = f"runuser -u {user} -- systemctl --no-ask-password {words}"
        return guest.attempt(command).status == 0

    assert is_allowed("cabinet", "start cabinet-web")
    assert not is_allowed("cabinet-web", "start cabinet-web")
    for words in ("start agent", "restart cabinet-web", "disable cabinet-web"):
        assert not is_allowed("cabinet", words), words


def test_a_game_goes_on_when_it_dies_and_each_service_outlives_the_other(serving, arcade, guest):
    position, daemon = arcade.launch("tic-tac-toe-3d"), arcade.unit("MainPID")
    killed = unit(guest, "MainPID")
    guest.run(f"kill -KILL {killed}")

    arcade.tap_stick("fire")
    until(arcade.status, lambda status: status["position"] != position)
    restarted = until(lambda: unit(guest, "MainPID"), lambda pid: pid not in (killed, "0"))
    await_serving(arcade)
    assert arcade.unit("MainPID") == daemon

    arcade.restart()
    await_serving(arcade)
    assert unit(guest, "MainPID") == restarted


def test_it_stays_on_and_then_off_across_a_reboot(serving, arcade, guest):
    pair(arcade)
    cookie = guest.run("cat /run/cookie")
    guest.shut_down()
    arcade.power_on()

    await_serving(arcade)
    guest.write("/run/cookie", cookie)
    assert json.loads(request(guest, "GET", "/api/session")) == {"role": "owner"}

    switch_in_the_service_menu(arcade)
    until(lambda: unit(guest, "ActiveState"), lambda state: state == "inactive")
    assert unit(guest, "Result") == "success"
    guest.run("systemctl start cabinet-web")  # as each boot does
    assert unit(guest, "ActiveState") == "inactive"
