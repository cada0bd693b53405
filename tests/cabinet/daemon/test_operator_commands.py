"""`cabinet ctl` as a front end on the operator API, against a real daemon."""

import json

import pytest

from cabinet.daemon.operator_commands import OperatorCommands
from cabinet.errors import CabinetError
from cabinet.store.state import HighScore

NO_SERVICE_SWITCH = '[inputs.stick1]\nkind = "joystick"\npins = { fire = 5 }\n'


def commands_of(cabinet):
    return OperatorCommands(cabinet.machine.operator)


@pytest.mark.slow
def test_changes_are_audited_and_survive_a_restart_through_ctl(start_daemon):
    daemon = start_daemon()

    def ctl(*words):
        done = daemon.ctl(*words)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout or "null")

    ctl("set", "sound.volume", "35")
    assert ctl("credits", "add") == 1
    refused = daemon.ctl("set", "sound.volume", "-5")
    assert (refused.returncode, "Invalid value for Volume" in refused.stderr) == (1, True)
    ctl("power", "off")
    assert daemon.process.wait(30) == 0

    daemon = start_daemon()
    assert ctl("settings")["sound.volume"] == 35
    assert ctl("audits")["Whole cabinet"]["Service credits"] == "1"


def test_the_service_menus_lockout_rules_apply(boot):
    commands = commands_of(boot(NO_SERVICE_SWITCH))

    with pytest.raises(CabinetError, match="Set a PIN first"):
        commands.set("coins.price", "1")
    commands.set("service.pin", "0451")
    commands.set("coins.price", "1")
    with pytest.raises(CabinetError, match="only a PIN opens"):
        commands.reset("service.pin")

    assert commands.settings()["coins.price"] == 1
    assert "0451" not in json.dumps(commands.settings())


@pytest.mark.parametrize(
    ("key", "text", "value"),
    [
        ("display.mirror", "true", True),
        ("sound.device", "0", "0"),
        ("games.off", '["attacks"]', ("attacks",)),
    ],
)
def test_a_value_is_read_as_its_settings_type_and_can_be_reset(cabinet, key, text, value):
    commands = commands_of(cabinet)
    before = commands.settings()

    commands.set(key, text)
    assert commands.settings() == before | {key: value}
    commands.reset(key)
    assert commands.settings() == before


@pytest.mark.parametrize(
    ("verb", "arguments", "message"),
    [
        ("set", ("sound.volum", "5"), 'Did you mean "sound.volume"'),
        ("set", ("sound.volume", "loud"), "Expected `int`"),
        ("set", ("service.pin", "12"), "4 to 8 digits"),
        ("credits", ("five",), "Choose from: add, clear"),
        ("delete", ("attacks",), "attacks has no item"),
        ("delete", ("chess/scores",), "no game called 'chess'"),
        ("power", ("sleep",), "Choose from: off, restart"),
    ],
)
def test_bad_arguments_are_named_and_change_nothing(cabinet, verb, arguments, message):
    with pytest.raises(CabinetError, match=message):
        getattr(commands_of(cabinet), verb)(*arguments)

    assert dict(cabinet.state.overrides) == {}
    assert cabinet.machine.operator.power_request is None


def test_each_delete_removes_only_what_it_names(cabinet):
    commands, state = commands_of(cabinet), cabinet.state
    state.scores["attacks"] = (HighScore("AAA", 10),)
    state.change_game_data("attacks", {"board/Maze": 1, "board/Ring": 2})
    commands.credits("add")

    commands.delete("attacks/board/Maze")
    assert (list(state.game_data("attacks")), len(state.scores["attacks"])) == (["board/Ring"], 1)
    commands.delete("attacks/scores")
    assert (state.scores.get("attacks", ()), state.audits()["service credits"]) == ((), 1)
    commands.delete("audits")
    assert (state.audits()["service credits"], state.credits) == (0, 1)
