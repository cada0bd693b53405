"""The wiring wizard as service menu pages."""

import logging
from collections.abc import Iterator

from msgspec.structs import replace

from cabinet.errors import CabinetError
from cabinet.service.context import ServiceContext
from cabinet.service.light_checks import draw_leds
from cabinet.service.page import ACCENT, PANEL_BOX, ServicePage
from cabinet.settings import loading, schema
from cabinet.settings.kinds.base import HEADER, WiredInputConfig
from cabinet.settings.kinds.switches import JoystickConfig, SwitchGroupConfig
from cabinet.wizard import writing
from cabinet.wizard.discovery import REBOOT_FIRST, HostMachine
from cabinet.wizard.script import WizardScript
from cabinet.wizard.session import WizardSession, marquees_to_try
from cabinet.wizard.steps import MarqueeStep, WizardStep
from games.kit import lettering, sounds
from games.kit.actions import Action
from games.kit.canvas import Canvas
from games.kit.colours import AMBER, BLACK, GREEN, GREY, RED, SLATE, WHITE, lighter
from games.kit.cues import Controls, Show
from games.kit.easing import ticks
from games.kit.menu import cancels, confirms

WIZARD_DECLINED = "wizard.declined"
"""The on-screen setting that stops the wizard from starting by itself."""
_IGNORE_INPUT_TICKS = ticks(1)
"""The button that ended the wizard may still be held when the summary appears."""
_SUMMARY_TIMEOUT_TICKS = ticks(20)

log = logging.getLogger(__name__)


def _use_wiring(service: ServiceContext, settings: schema.Settings | None) -> None:
    """Run the hardware on temporary settings. None goes back to the configuration."""
    service.configuration.temporary_wiring = settings
    service.hardware.configure(settings or service.configuration.settings)


def _without_pins(settings: schema.Settings) -> schema.Settings:
    """Return settings that free every pin.

    Wired inputs keep their player numbers, so that USB pads are not reassigned.
    """
    wired = settings.wired_inputs()
    pinless = {name: JoystickConfig(player=config.player) for name, config in wired.items()}
    return schema.Settings(inputs={**settings.inputs, **pinless}, usb=settings.usb)


def _host(service: ServiceContext) -> HostMachine:
    return HostMachine(service.hardware.panel.hardware, service.hardware.system_root)


def _advice(service: ServiceContext) -> str:
    if service.operator.is_locked_out():
        return "There is a price and no service switch. Set a PIN before you leave this menu."
    if (marquee := service.configuration.settings.marquee) and marquee.needs_steady_clock:
        return "If the marquee flickers, run `sudo cabinet install` and reboot."
    return ""


def why_unavailable(service: ServiceContext) -> str:
    """Why the service menu cannot start the wizard; empty if it can."""
    configuration = service.configuration
    if configuration.simulated:
        return "A simulated cabinet is wired as its configuration says."
    if not configuration.wizard_may_write:
        return (
            f"The cabinet never changes {configuration.path}. "
            "Run `cabinet config learn` in a terminal."
        )
    return REBOOT_FIRST if _host(service).is_reboot_pending() else ""


def offer_at_first_boot(service: ServiceContext) -> None:
    """Start the wizard on an unwired cabinet, unless it has no pins or a reboot is pending."""
    is_declined = WIZARD_DECLINED in service.operator.changed_settings()
    is_busy = service.shell.screen.name != "attract"
    if is_declined or is_busy or not service.configuration.needs_wizard:
        return
    if _host(service).is_reboot_pending():
        log.warning(REBOOT_FIRST)
        service.shell.context.feedback.notify("Reboot to start the wiring wizard")
        return
    try:
        screen = WizardScreen(service, first_boot=True)
    except Exception:  # a machine that cannot be scanned must still reach the games
        log.exception("The wiring wizard could not start.")
        _use_wiring(service, None)
        return
    if not screen.session.probe.has_boards:
        screen.close()
    else:
        service.shell.push(screen)


class WizardScreen(ServicePage):
    """Runs the wizard. It takes over every pin, so only USB controls send it actions."""

    title = "Wiring wizard"

    def __init__(self, service: ServiceContext, first_boot: bool = False) -> None:
        super().__init__(service)
        self._first_boot = first_boot
        self._path = service.configuration.wizard_path
        self._previous_toml = writing.read_earlier(self._path)
        self._unwired = _without_pins(service.configuration.settings)
        _use_wiring(service, self._unwired)
        script = WizardScript(marquees_to_try(self._previous_toml))
        self.session = WizardSession(_host(service), self.context.clock, script)
        self._has_preloaded = False
        self._finishing: Iterator[None] | None = None

    def handle_action(self, action: Action) -> None:
        if self._finishing is not None:
            return
        if confirms(action):
            self.feedback.play(sounds.CHANGE)
            self.session.wizard.move_on()
        elif cancels(action):
            self.feedback.play(sounds.BACK)
            if self._first_boot and not self.session.wizard.results:
                self.service.configuration.override(WIZARD_DECLINED, True)
            self.navigator.pop()

    def tick(self) -> None:
        super().tick()
        if self._finishing is not None:
            next(self._finishing, None)
            return
        wizard = self.session.wizard
        latest = wizard.results.latest
        try:
            self.session.poll()
        except Exception:
            log.exception("The wiring wizard failed.")
            self.feedback.notify("The wizard failed. See the log")
            self.navigator.pop()
            return
        if wizard.results.latest is not latest:
            self.feedback.play(sounds.CHOOSE)
            if not self._has_preloaded:
                self._has_preloaded = True
                writing.import_in_background()
        if wizard.step is None:
            self._finishing = self._finish()
            return
        wiring = self.service.configuration.temporary_wiring
        if wiring is None or wiring.marquee != wizard.marquee:
            _use_wiring(self.service, replace(self._unwired, marquee=wizard.marquee))
            self.marquee_animation = None
        if isinstance(wizard.step, MarqueeStep):
            self.marquee_animation = wizard.step.animation()

    def close(self) -> None:
        self.session.close()
        _use_wiring(self.service, None)

    def draw(self, canvas: Canvas) -> None:
        self.draw_frame(canvas)
        wizard = self.session.wizard
        if (step := wizard.step) is None:
            return
        canvas.text(step.title, (240, 66), ACCENT, size=2, align="centre", bold=True, shadow=BLACK)
        words = "One moment" if step.started_ns is None else step.prompt
        if isinstance(step, MarqueeStep):
            canvas.paragraph(words, (240, 94), 376, AMBER, size=2, align="centre")
            draw_leds(canvas, step.animation().pictures[0], 174)
        else:
            lines = len(lettering.wrap(words, 376, 3))
            canvas.paragraph(words, (240, 152 - 15 * lines), 376, AMBER, size=3, align="centre")
        self.draw_time_left(canvas, 214, wizard.time_left)
        if remark := step.remark or self.context.frame.faults.get("marquee"):
            canvas.paragraph(remark, (240, 228), 384, lighter(RED, 0.3), align="centre")
        elif not isinstance(step, MarqueeStep) and (latest := self.session.latest):
            size = 2 if lettering.width(f"✓ {latest}", 2) <= 384 else 1
            canvas.text(f"✓ {latest}", (240, 236), GREEN, size=size, align="centre")
        self._draw_help(canvas, step)

    @property
    def marquee(self) -> Show:
        return Show("Wiring", ACCENT)

    def controls(self) -> Controls:
        fire = "It looks right" if isinstance(self.session.wizard.step, MarqueeStep) else "Skip"
        return Controls(title="USB only", fire=fire, back="Leave", colour=ACCENT)

    def _draw_help(self, canvas: Canvas, step: WizardStep) -> None:
        canvas.rect((48, 262, 384, 1), SLATE)
        is_marquee = isinstance(step, MarqueeStep)
        skip = f"{'No marquee?' if is_marquee else step.absent_hint} Just wait."
        if not step.may_skip:
            skip = "Then press each control as asked."
        canvas.text(skip, (240, 271), WHITE, size=2, align="centre")
        if self.session.wizard.results.buttons and not is_marquee:
            hint = "Or hold a control that has been found, to skip at once."
            canvas.text(hint, (240, 294), GREY, align="centre")
        usb = "USB controls need no learning. On one, BACK leaves with nothing changed."
        canvas.text(usb, (240, 307), GREY, align="centre")

    def _finish(self) -> Iterator[None]:
        """Each part has a tick of its own, since together they would drop frames."""
        session, service = self.session, self.service
        if not session.wizard.results:
            for problem in session.problems:
                log.warning("Wiring wizard: %s", problem)
            self.navigator.pop()
            if self._first_boot:
                self.feedback.notify("No wired controls were found")
            else:
                unchanged = "Nothing was learnt, so nothing is changed."
                self.navigator.push(WizardSummaryPage(service, session, unchanged))
            return
        text, unsaved = session.toml(self._previous_toml), ""
        yield
        try:
            writing.save(text, self._path)
        except CabinetError as error:
            log.error("%s Its contents would have been:\n%s", error, text)
            unsaved = f"{error} This wiring lasts until the next restart, and is in the log."
        else:
            service.configuration.reload()
            for name in session.wizard.results.inputs:
                service.input.button_map.reset(name)
        yield
        _use_wiring(service, self._unwired)  # stops the marquee
        session.close()
        yield
        _use_wiring(service, None)
        yield
        self.navigator.pop()
        if unsaved:
            _use_wiring(service, loading.parse(text, "the learnt configuration"))
        self.feedback.play(sounds.WIN)
        self.navigator.push(WizardSummaryPage(service, session, unsaved or _advice(service)))


class WizardSummaryPage(ServicePage):
    """Lists what the wizard found, and any problems."""

    title = "Wiring wizard"

    def __init__(self, service: ServiceContext, session: WizardSession, problem: str) -> None:
        super().__init__(service)
        results = session.wizard.results
        self.found = {name: _describe(device) for name, device in results.inputs.items()}
        if marquee := results.marquee:
            kind = marquee.kind_name().upper()
            self.found["marquee"] = f"{kind}, {marquee.width} × {marquee.height}"
        self.problems = [problem, *session.problems] if problem else session.problems

    def handle_action(self, action: Action) -> None:
        if self.age_ticks >= _IGNORE_INPUT_TICKS and (confirms(action) or cancels(action)):
            self.go_back(sounds.CHOOSE)

    def tick(self) -> None:
        super().tick()
        if self.age_ticks >= _SUMMARY_TIMEOUT_TICKS:
            self.navigator.pop()

    def draw(self, canvas: Canvas) -> None:
        size = 2 if len(self.found) <= 7 else 1
        above = 44 + 11 * size * len(self.found)
        problems = lettering.wrap("\n".join(self.problems), 372) if self.problems else ()
        lines = problems[: max(0, (PANEL_BOX[3] - 12 - above) // 11)]
        height = above + 11 * len(lines) + 12
        top = PANEL_BOX[1] + (PANEL_BOX[3] - height) // 2
        self.draw_frame(canvas, (PANEL_BOX[0], top, PANEL_BOX[2], height))
        verdict = "Ready to play" if self.found else "No wired controls were found"
        canvas.text(verdict, (240, top + 14), ACCENT, size=2, align="centre", bold=True)
        for row, (name, what) in enumerate(self.found.items()):
            y = top + 42 + 11 * size * row
            canvas.text("✓", (54, y), GREEN, size=size)
            canvas.text(name, (76, y), WHITE, size=size)
            canvas.text(what, (426, y + 4 * (size - 1)), GREY, align="right")
        canvas.paragraph("\n".join(lines), (54, top + above + 2), 372, AMBER)

    def controls(self) -> Controls:
        return Controls(fire="Done", colour=ACCENT)


def _describe(device: WiredInputConfig) -> str:
    board = "the header" if device.board == HEADER else device.board
    count = f"{len(device.pins)} found, " if isinstance(device, SwitchGroupConfig) else ""
    return f"{count}on {board}"
