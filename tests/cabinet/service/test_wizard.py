"""The on-screen wizard, on a cabinet with no wiring configured."""

import pytest

from cabinet import paths
from cabinet.core.configuration import Configuration
from cabinet.settings import loading
from cabinet.simulator.hardware import SimulatedPeripherals
from cabinet.testing import harness
from drivers.clock import MILLISECOND
from drivers.panel import ControlPanel
from games.kit.actions import Button, Device, DeviceKind, Press
from tests.cabinet.service.steps import page, pick, visit
from tests.cabinet.wizard.builder import Builder, MockWiring

BUILT = """
[inputs.stick1]
kind = "joystick"
player = 1
pins = { up = 27, down = 4, left = 16, right = 5, fire = 22, back = 12 }
[inputs.console]
kind = "switches"
pins = { coin = 20, service = 23 }
"""
MARQUEE = '[marquee]\nkind = "max7219"\nblock_orientation = 90\nreverse = true\n'


@pytest.fixture
def switch_on(boot, tmp_path, monkeypatch):
    """Boots an unsimulated cabinet, whose drivers find a loom's mocks in place of the kernel."""

    def switch_on(built, config=None, prepare=lambda loom: None):
        loom = MockWiring(built, tmp_path / "root")
        prepare(loom)

        class OnTheLoom(SimulatedPeripherals):
            system_root = loom.host.root

            def _make_panel(self, wiring):
                return ControlPanel(wiring, self.sink, loom.clock, loom.hardware)

            def _make_marquee(self, spec):
                return loom.marquee(spec)

            def move(self, name, control, pressed, at=None):
                if name in loom.controllers:
                    loom.controllers[name].move(control, pressed, at)
                else:
                    super().move(name, control, pressed, at)

            def run_until(self, moment):
                while loom.clock.now() < moment:
                    loom.clock.advance_to(min(moment, loom.clock.now() + 6 * MILLISECOND))
                    for reader in self.panel.readers:
                        reader.step()
                self.usb.poll()
                if self.marquee:
                    self.marquee.poll()

        monkeypatch.setattr(paths, "SERVICE_CONFIG", tmp_path / "etc.toml")
        monkeypatch.setattr(harness, "VirtualClock", lambda: loom.clock)
        monkeypatch.setattr(harness, "SimulatedPeripherals", OnTheLoom)
        monkeypatch.setattr(
            harness, "Configuration", lambda path, state, **_: Configuration(path, state, False)
        )
        return boot(config), loom

    return switch_on


def follow(cabinet, loom, go_on=None, until=None):
    builder, wizard = Builder(loom, go_on), cabinet.shell.screen.session.wizard

    def has_ended():
        if wizard.step and wizard.step.started_ns:
            if wizard.step.prompt == until:
                return True
            builder.read(wizard.step.title, wizard.step.prompt)
        return page(cabinet) != "WizardScreen"

    cabinet.wait_until(has_ended, seconds=400)


def wizard_file(cabinet):
    return cabinet.state.directory / paths.WIZARD_CONFIG


def test_a_bare_cabinet_learns_its_wiring_with_no_other_control_and_plays(switch_on):
    cabinet, loom = switch_on(BUILT + MARQUEE)
    assert page(cabinet) == "WizardScreen"

    follow(cabinet, loom)

    assert list(cabinet.shell.screen.found) == ["stick1", "console", "marquee"]
    cabinet.picture()
    learnt = loading.load(wizard_file(cabinet))
    assert (learnt.inputs, learnt.marquee) == (loom.settings.inputs, loom.settings.marquee)
    assert not loom.driven_high
    cabinet.wait(seconds=1)
    cabinet.stick1.tap("fire")
    assert cabinet.status["screen"] == "attract"
    cabinet.console.tap("coin")
    assert cabinet.status["credits"] == 1

    cabinet, _ = switch_on(BUILT + MARQUEE)
    assert cabinet.status["screen"] == "attract"
    assert cabinet.status["inputs"] == {"stick1": "ok", "console": "ok"}


def test_back_cannot_interrupt_the_saving_of_what_was_learnt(switch_on):
    cabinet, loom = switch_on(BUILT)
    screen, builder = cabinet.shell.screen, Builder(loom, None)
    while step := screen.session.wizard.step:
        if step.started_ns:
            builder.read(step.title, step.prompt)
        cabinet.wait(frames=1)

    screen.handle_action(Press(Device("pad", DeviceKind.STICK), 0, Button.BACK))
    cabinet.wait(seconds=0.2)

    assert page(cabinet) == "WizardSummaryPage"
    assert loading.load(wizard_file(cabinet)).inputs == loom.settings.inputs


def test_with_nothing_wired_it_gives_way_to_attract_mode_and_tries_again_next_boot(switch_on):
    cabinet, loom = switch_on(MARQUEE)

    cabinet.wait_until(lambda: cabinet.status["screen"] == "attract", seconds=95)

    assert not wizard_file(cabinet).exists()
    assert not loom.hardware.chips["/dev/gpiochip0"].consumers
    cabinet.pc.tap("return")
    assert cabinet.status["screen"] == "menu"
    assert page(switch_on(MARQUEE)[0]) == "WizardScreen"


def test_back_on_a_usb_control_declines_the_wizard_permanently(switch_on):
    cabinet, _ = switch_on("")
    cabinet.picture()

    cabinet.pc.tap("esc")

    assert cabinet.status["screen"] == "attract"
    assert switch_on("")[0].status["screen"] == "attract"


def test_it_waits_for_a_screen_to_be_shown_on(switch_on, monkeypatch):
    with monkeypatch.context() as dark:
        dark.setattr(harness.Machine, "_faults", lambda _: {"display": "Waiting for a display."})
        cabinet, _ = switch_on(BUILT)
        cabinet.wait(seconds=1)
        assert cabinet.status["screen"] == "attract"

    cabinet.wait(frames=1)

    assert page(cabinet) == "WizardScreen"


def test_it_does_not_start_on_a_machine_with_no_pins(switch_on):
    cabinet, _ = switch_on("", prepare=lambda loom: loom.hardware.chips.clear())
    assert cabinet.status["screen"] == "attract"


@pytest.mark.parametrize("broken", ["usb_serial_ports", "busy_wait"])
def test_a_wizard_that_fails_does_not_stop_the_cabinet(switch_on, broken, caplog):
    cabinet, _ = switch_on("", prepare=lambda loom: setattr(loom.hardware, broken, None))
    cabinet.wait(frames=2)

    assert cabinet.status["screen"] == "attract"
    assert "wiring wizard" in caplog.text


def test_an_interrupted_game_is_offered_instead_of_the_wizard(switch_on):
    cabinet, loom = switch_on("")
    cabinet.start("tic-tac-toe-3d")
    assert not loom.hardware.chips["/dev/gpiochip0"].consumers
    cabinet.pc.tap("return")

    assert page(switch_on("")[0]) == "ResumePrompt"


def test_the_service_menu_learns_a_changed_wiring_and_keeps_the_other_settings(switch_on, tmp_path):
    earlier = BUILT + "[coins]\nprice = 2 # a dear one\n"
    (tmp_path / "state").mkdir()
    (tmp_path / "state" / paths.WIZARD_CONFIG).write_text(earlier)
    cabinet, loom = switch_on(BUILT.replace("back = 12", "back = 12, button3 = 6"))
    game = cabinet.start("tic-tac-toe-3d")

    visit(cabinet, "Settings", "Learn the wiring", "Yes, begin")
    follow(cabinet, loom, go_on=lambda: loom.press("stick1", "fire", 1100, for_ms=700))

    assert cabinet.configuration.settings.inputs == loom.settings.inputs
    assert "price = 2 # a dear one" in wizard_file(cabinet).read_text()
    assert (tmp_path / "state" / "cabinet.toml.old").read_text() == earlier
    cabinet.console.tap("service")
    assert cabinet.game is game


def test_a_priced_cabinet_that_loses_its_service_switch_is_told_to_set_a_pin(switch_on, tmp_path):
    (tmp_path / "state").mkdir()
    (tmp_path / "state" / paths.WIZARD_CONFIG).write_text(BUILT + "[coins]\nprice = 1\n")
    cabinet, loom = switch_on(BUILT)
    visit(cabinet, "Settings", "Learn the wiring", "Yes, begin")
    del loom.settings.inputs["console"].pins["service"]

    follow(cabinet, loom, go_on=cabinet.shell.screen.session.wizard.move_on)

    assert "Set a PIN" in cabinet.shell.screen.problems[0]


def test_leaving_part_way_changes_nothing(switch_on, tmp_path):
    (tmp_path / "state").mkdir()
    (tmp_path / "state" / paths.WIZARD_CONFIG).write_text(BUILT)
    cabinet, loom = switch_on(BUILT)
    visit(cabinet, "Settings", "Learn the wiring", "Yes, begin")
    follow(cabinet, loom, until="Push the stick LEFT")
    cabinet.wait(seconds=0.3)

    cabinet.pc.tap("esc")

    assert wizard_file(cabinet).read_text() == BUILT
    pick(cabinet, "Sound")
    assert page(cabinet) == "SoundPage"


def test_the_owners_own_file_is_never_replaced(switch_on):
    cabinet, _ = switch_on(BUILT, config=BUILT)
    settings = visit(cabinet, "Settings", "Learn the wiring")
    assert "cabinet config learn" in settings.menu.selected.refusal


def test_a_wiring_that_cannot_be_saved_is_still_used(switch_on, caplog):
    cabinet, loom = switch_on(BUILT)
    (cabinet.state.directory / "cabinet.toml.new").mkdir()

    follow(cabinet, loom, go_on=cabinet.shell.screen.session.wizard.move_on)

    assert "cannot be written" in cabinet.shell.screen.problems[0]
    assert "up = 27" in caplog.text
    cabinet.wait(seconds=0.2)
    cabinet.console.tap("coin")
    assert cabinet.status["credits"] == 1
