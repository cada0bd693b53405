"""The test kit's public names. Other people's tests use them, so add to these but never remove."""

import subprocess

import pytest

from cabinet import testing
from cabinet.errors import CabinetError
from cabinet.testing import harness

CONTROLLER = {"cabinet", "name", "hold", "release", "tap", "type"}
STICK = '[inputs.player-1]\nkind = "joystick"\npins = { fire = 26 }\n'


@pytest.fixture
def _cabinet_class():
    """The class that outsiders get, without this suite's additions."""
    return harness.SimulatedCabinet


def public_names(value):
    return {name for name in dir(value) if not name.startswith("_")}


def test_the_public_names(cabinet):
    assert testing.__all__ == ["Boot", "boot", "cabinet"]
    assert harness.__all__ == ["Controller", "Mouse", "SimulatedCabinet"]
    assert public_names(cabinet) == {
        *(
            "input",
            "pc",
            "mouse",
            "start",
            "wait",
            "wait_for_result",
            "wait_until",
            "choose",
            "pause",
        ),
        *("game", "status", "sounds", "marquee", "leds", "lamps"),
        *("picture", "pixel", "screenshot"),
    }
    assert public_names(cabinet.stick1) == CONTROLLER
    assert public_names(cabinet.mouse) == CONTROLLER | {"move_to", "down", "up", "click", "scroll"}
    assert cabinet.status.keys() >= {
        *("screen", "game", "position", "paused", "frames", "credits"),
        *("inputs", "marquee", "error", "faults"),
    }


@pytest.mark.parametrize("form", ["path", "file name", "text"])
def test_extra_is_appended_to_a_configuration_in_any_form(boot, tmp_path, form):
    path = tmp_path / "cabinet.toml"
    path.write_text(STICK)
    config = {"path": path, "file name": str(path), "text": STICK}[form]

    cabinet = boot(config, extra='[inputs.door]\nkind = "switches"\npins = { coin = 4 }')

    assert cabinet.status["inputs"] == {"player-1": "ok", "door": "ok"}
    assert path.read_text() == STICK


def test_an_invalid_or_missing_configuration_is_an_error_even_after_a_valid_one(boot):
    boot(STICK)
    with pytest.raises(CabinetError, match="prize"):
        boot("[coins]\nprize = 2")
    with pytest.raises(CabinetError, match=r"absent\.toml"):
        boot("absent.toml")


def test_an_input_whose_name_is_not_an_identifier_can_be_used(boot):
    cabinet = boot(STICK)
    game = cabinet.start("tic-tac-toe-3d")

    cabinet.input("player-1").tap("fire")

    assert game.position.startswith("x")


def test_mistakes_in_a_test_are_explained(boot):
    cabinet = boot(STICK)
    with pytest.raises(AttributeError, match=r"no input 'stick1'\. The inputs are: player-1"):
        cabinet.stick1.tap("fire")
    with pytest.raises(LookupError, match=r"'nim' is not installed\. The games are: attacks"):
        cabinet.start("nim")
    with pytest.raises(AssertionError, match="No menu is open"):
        cabinet.choose("Continue")
    with pytest.raises(AssertionError, match=r"no \[marquee\]"):
        _ = cabinet.leds
    with pytest.raises(AssertionError, match="Timed out after 1 s"):
        cabinet.wait_until(lambda: False, seconds=1)


def test_the_simulated_power_switch_does_not_shut_down_the_real_computer(cabinet, monkeypatch):
    commands = []
    monkeypatch.setattr(subprocess, "Popen", lambda command, **_: commands.append(command))

    cabinet.console.hold("power")
    cabinet.wait(seconds=10)

    assert commands == []
