import json
from contextlib import closing

import pytest
from click.testing import CliRunner

from cabinet.cli import main
from cabinet.runtime.control import ControlSocket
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


def test_a_faulty_file_is_a_problem_and_everything_wrong_has_a_cure(doctor, tmp_path):
    result = doctor("[coins]\nprize = 1\n", "--json")
    report = json.loads(result.stdout)

    assert (result.exit_code, report["ok"]) == (1, False)
    assert "prize" in named("configuration", result)[0]["detail"]
    assert all(bool(check["cure"]) == (check["status"] != "ok") for check in report["checks"])
    assert not (tmp_path / "state").exists()


def test_settings_changed_on_screen_are_listed(doctor, tmp_path):
    with closing(State(tmp_path / "state")) as state:
        state.overrides["sound.volume"] = 35
        state.commit()
        state.database.settle()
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
    with closing(ControlSocket((tmp_path / "control").relative_to(tmp_path))) as control:
        control.serve(lambda verb, arguments: status)
        result = doctor('[inputs.stick]\nkind = "joystick"\npins = { up = 0 }\n', "--json")

    assert named("pins", result)[0]["cure"] == "Put it back."
    assert "EEPROM" in named("configuration", result)[1]["detail"]
