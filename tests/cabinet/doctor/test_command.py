"""`cabinet doctor`, with --json and --report."""

import json
import re
from contextlib import closing

import pytest
from click.testing import CliRunner

from cabinet.cli import main
from cabinet.core.faults import Fault, FaultHistory
from cabinet.daemon.control_server import ControlServer
from cabinet.doctor import run_checks
from cabinet.doctor.report import format_report
from cabinet.store.state import State

# Nothing here may open this machine's own pins or USB devices.
QUIET = "[usb]\nothers = false\n"


@pytest.fixture
def doctor(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a socket's path must be short

    def doctor(config, *words):
        (tmp_path / "cabinet.toml").write_text(config)
        places = ["--config", "cabinet.toml", "--state-dir", "state", "--socket", "control"]
        return CliRunner().invoke(main, ["doctor", *places, *words], catch_exceptions=False)

    return doctor


def named(name, result):
    return [check for check in json.loads(result.stdout)["checks"] if check["name"] == name]


def test_an_invalid_file_is_a_problem_and_every_problem_has_a_fix(doctor, tmp_path):
    result = doctor("[coins]\nprize = 1\n", "--json")
    result_json = json.loads(result.stdout)

    assert (result.exit_code, result_json["ok"]) == (1, False)
    assert "prize" in named("configuration", result)[0]["detail"]
    assert all(bool(check["cure"]) == (check["status"] != "ok") for check in result_json["checks"])
    assert not (tmp_path / "state").exists()


def test_settings_changed_on_screen_are_listed(doctor, tmp_path):
    with closing(State(tmp_path / "state")) as state:
        state.overrides["sound.volume"] = 35
        state.commit()
        state.database.flush()
        assert "sound.volume = 35" in doctor(QUIET).output


def test_a_damaged_database_is_reported_and_left_as_it_is(doctor, tmp_path):
    (tmp_path / "state").mkdir()
    (tmp_path / "state/cabinet.db").write_text("rubbish" * 100)
    assert named("disk", doctor(QUIET, "--json"))[0]["status"] == "problem"
    assert (tmp_path / "state/cabinet.db").read_text() == "rubbish" * 100


def test_the_daemons_faults_and_risky_pins_are_shown(doctor, tmp_path):
    status = {
        "screen": "attract",
        "display": "x11",
        "inputs": {"stick": "lost"},
        "faults": {"stick": "Board pi: It fell off. Put it back."},
    }
    with closing(ControlServer((tmp_path / "control").relative_to(tmp_path))) as control:
        control.serve(lambda *request: status)
        result = doctor('[inputs.stick]\nkind = "joystick"\npins = { up = 0 }\n', "--json")

    assert named("pins", result)[0]["cure"] == "Put it back."
    assert "EEPROM" in named("configuration", result)[1]["detail"]


def test_the_report_describes_the_pi(pi):
    pi.files.enable_uart()
    pi.write(
        "/proc/bus/input/devices",
        'I: Bus=001e Vendor=0000 Product=0000 Version=0001\nN: Name="vc4-hdmi-0"\nP: Phys=\n',
    )
    pi.configure(QUIET + '[[programs]]\nname = "A"\ncommand = ["echo", "```"]\n')
    pi.snapshot.recent_faults = [Fault("marquee", "It is \x1b[2Jgone.", 0, times=3)]

    lines = format_report(pi.snapshot, run_checks(pi.snapshot)).splitlines()

    assert (lines[0], lines[-1]) == ("````text", "````")
    assert {
        "Model: Raspberry Pi 4 Model B Rev 1.4",
        "OS: Raspberry Pi OS, Debian GNU/Linux 13 (trixie), 64-bit",
        "Video: HDMI-A-2, not connected",
        "Sound: vc4-hdmi-0, MAI PCM i2s-hifi-0 [vc4hdmi0]",
        'Input: "vc4-hdmi-0" Bus=001e Vendor=0000 Product=0000',
        "others = false",
    } <= set(lines)
    assert any(line.startswith("Kernel: 6.12.47+rpt-rpi-v8") for line in lines)
    assert any("serial0 -> ttyS0" in line for line in lines)
    assert lines[-2].endswith(r"marquee (x3): It is \x1b[2Jgone.")


@pytest.mark.parametrize(
    "text",
    [
        '[service]\npin = "730519"  # it was 730519 last year too\n',
        "[SERVICE]\n'Pin' = '730519'\n",
        'service.pin = "730519"\n',
        'service = { pin = """\n730519""" }\n',
        '[service]\npin = "73\\u00305\\u00319"\n',
        '# [service]\n# pin = "730519"\n',
        "[service]\npin = 730519\n",
        "[service]\npin = 0730519\n",
        '[service]\npin = "730 519"\n',
        "[service]\npin: 730519\n",
        '[servise]\npn = "730519\n',
        '[sound]\nvolume = "730519"\n',
        "[service]\npin = “730519”  # it was 730519 last year too\n",
        '[service]\npin\u00a0=\u00a0"730519"\n',
        '```toml\n[service]\npin = "730519"\n```\n',
    ],
)
def test_the_report_hides_a_pin_however_the_file_gives_it(doctor, text):
    output = doctor(text + QUIET + "[coins]\nprice = 25\n", "--report").stdout
    assert "price = 25" in output
    assert not re.search(r"730 ?519|u00305", output)


def test_the_report_hides_a_pin_set_on_screen_or_quoted_by_an_old_fault(doctor, tmp_path):
    with closing(State(tmp_path / "state")) as state:
        state.overrides["service.pin"] = "730519"
        FaultHistory(state).record({"configuration": "line 2: 846201 is not text", "pi": "Lost."})
        state.commit()
        state.database.flush()
        output = doctor(QUIET, "--report").stdout

    assert 'service.pin = "(hidden)"' in output
    assert "configuration (x1): line 2: (hidden) is not text" in output
    assert "pi (x1): Lost." in output
    assert not re.search("730519|846201", output)
