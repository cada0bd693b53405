import os

import pytest
from msgspec.structs import replace

from cabinet.store import replays
from cabinet.ui.renderer import NEW_FAULT_NS
from games.kit.cues import Show
from games.kit.replay import Replay
from games.kit.session import play_back
from games.kit.sound import Sound, Tone
from tests import toy

PRICED = "[coins]\nprice = 1\n"


@pytest.fixture
def paid_game(boot):
    """One move into a game that took the only credit."""
    cabinet = boot(extra=PRICED)
    cabinet.console.tap("coin", "start1")
    cabinet.stick1.tap("fire")
    cabinet.crashes_expected = True
    assert (cabinet.status["position"], cabinet.status["credits"]) == ("1", 0)
    return cabinet


def test_after_a_power_cut_the_game_is_on_offer_with_the_credits(boot, paid_game):
    paid_game.console.tap("coin")

    cabinet = boot(extra=PRICED)

    status = cabinet.status
    assert [status[key] for key in ("screen", "game", "position")] == ["menu", "toy", "1"]
    cabinet.picture()
    cabinet.stick1.tap("fire", "fire")
    assert (cabinet.status["position"], cabinet.status["credits"]) == ("2", 1)


def test_a_finished_game_is_not_offered(boot, paid_game):
    paid_game.left.tap("key_5")
    assert boot().status["screen"] == "attract"


@pytest.mark.parametrize("key", ["key_4", "key_8"])
def test_a_game_that_raises_is_refunded_and_the_menu_comes_back(paid_game, key):
    paid_game.left.tap(key)
    paid_game.picture()
    paid_game.wait(frames=1)
    assert (paid_game.status["screen"], paid_game.status["credits"]) == ("menu", 1)

    paid_game.choose("Continue")

    assert (paid_game.status["position"], paid_game.status["credits"]) == ("1", 0)


def test_a_crash_leaves_a_replay_that_reproduces_it_and_only_a_few_are_kept(paid_game):
    for _ in range(replays.MAX_REPLAYS + 2):
        paid_game.left.tap("key_4")
        paid_game.start("toy")

    paid_game.state.database.flush()
    kept = sorted((paid_game.state.directory / "replays").iterdir())

    assert [int(path.name[:6]) for path in kept] == list(range(3, 3 + replays.MAX_REPLAYS))
    with pytest.raises(RuntimeError, match="the toy broke"):
        play_back(Replay.decode(kept[-1].read_bytes()), toy.CARTRIDGE)


def test_a_save_that_raises_twice_is_set_aside_and_refunded_once(paid_game, monkeypatch):
    paid_game.left.tap("key_6")
    monkeypatch.setattr(toy.Toy, "crashes_on_resume", True)

    paid_game.choose("Continue")
    paid_game.choose("Continue")

    assert paid_game.status["credits"] == 1
    assert "Continue" not in [option.label for option in paid_game.shell.screen.menu.options]


def test_a_save_that_kills_the_daemon_twice_is_set_aside_and_refunded(boot, paid_game):
    for _ in range(2):
        boot(extra=PRICED).stick1.tap("fire")

    status = boot(extra=PRICED).status

    assert (status["screen"], status["credits"]) == ("attract", 1)


def test_power_cuts_alone_never_cost_a_game_that_is_being_played(boot, paid_game):
    for _ in range(3):
        boot(extra=PRICED).stick1.tap("fire", "fire")
    assert boot(extra=PRICED).status["position"] == "4"


def test_an_old_save_is_upgraded(boot, paid_game, toys):
    toys["toy"] = replace(toy.CARTRIDGE, upgrades=[lambda count: count * 50])
    cabinet = boot(extra=PRICED)
    cabinet.stick1.tap("fire")
    assert (cabinet.status["position"], cabinet.state.saves["toy"].version) == ("50", 2)


def test_play_goes_on_with_a_warning_where_nothing_can_be_stored(boot, tmp_path):
    (tmp_path / "state").write_text("a file in the way")
    cabinet = boot()
    cabinet.start("toy")
    cabinet.stick1.tap("fire")
    cabinet.wait(seconds=1)

    assert cabinet.status["position"] == "1"
    assert "not being saved" in cabinet.status["faults"]["disk"]
    assert cabinet.pixel(470, 3) != (0, 120, 0)
    cabinet.wait(seconds=NEW_FAULT_NS / 1e9)
    assert cabinet.pixel(470, 3) == (0, 120, 0)


def test_a_bad_file_is_shown_on_the_screen(boot):
    clean = boot(extra="").pixel(470, 3)
    cabinet = boot(extra="[sound]\nvolum = 3")
    assert "volume" in cabinet.status["error"]
    assert cabinet.status["inputs"]["left"] == "ok"
    assert cabinet.pixel(470, 3) != clean


def test_a_fault_in_a_file_whose_name_is_not_utf_8_stops_nothing(boot, tmp_path, caplog):
    caplog.set_level("CRITICAL")  # xdist cannot send a log that holds such a name
    file = tmp_path / os.fsdecode(b"caf\xe9.toml")
    file.write_text("[sound]\nvolum = 3")
    cabinet = boot(file)
    cabinet.picture()
    assert r"caf\udce9.toml" in cabinet.status["faults"]["configuration"]
    assert r"caf\udce9.toml" in boot().machine.fault_history.faults[0].text


@pytest.mark.parametrize(
    "mistake",
    [
        lambda host: host.say(42),
        lambda host: host.say("Go", (255, 127.5, 0)),
        lambda host: host.show(Show("Go", icons=["#"])),
        lambda host: host.play(Sound("list", [Tone(440, 0.1)])),
        lambda host: host.play(Sound("empty", ())),
        lambda host: host.play(Sound("early", (Tone(440, 0.1, start=-1),))),
    ],
)
def test_a_show_or_sound_that_cannot_be_made_fails_the_game_alone(paid_game, mistake):
    host = paid_game.game.host
    paid_game.game.tick = lambda tick: mistake(host)

    paid_game.wait(frames=2)

    assert (paid_game.status["screen"], paid_game.status["credits"]) == ("menu", 1)
