"""Connects the cabinet's parts, and ticks them: input in; sound, lights and state out."""

from random import Random
from typing import Any, Protocol

from cabinet.core.configuration import Configuration
from cabinet.core.faults import FaultHistory
from cabinet.core.feedback import Feedback
from cabinet.core.game_failures import GameFailures
from cabinet.core.game_run import GameManager
from cabinet.core.hardware import Peripherals
from cabinet.core.operator import Operator
from cabinet.input.phones import PhoneInputs
from cabinet.input.pipeline import InputPipeline
from cabinet.input.remap import ButtonMap
from cabinet.library.library import Library
from cabinet.service.context import ServiceContext
from cabinet.service.launcher import ServiceLauncher
from cabinet.store.state import State
from cabinet.ui import lights
from cabinet.ui.phone_views import PhoneViews
from cabinet.ui.shell import Shell
from drivers.screen.audio import AudioSpec, Clip
from drivers.screen.sound_outputs import SoundOutput
from games.kit import catalogue
from games.kit.easing import ticks
from games.kit.thinking import Thinker

AUDIT_WRITE_TICKS = ticks(60)
"""The longest that an audit counter waits to be written."""
_STUCK_FAULT = "It seems stuck, and is ignored until it is released."


class Speaker(Protocol):
    """The part of the audio driver that the machine uses."""

    @property
    def fault(self) -> str | None: ...

    def configure(self, spec: AudioSpec) -> None: ...

    def devices(self) -> list[SoundOutput]: ...

    def play(self, clip: Clip) -> None: ...


class Machine:
    """The whole cabinet except its display. It only advances in `tick`, so tests can drive it.

    It is also the `Clock` of its parts, so that everything in one tick sees the same time.
    """

    def __init__(
        self,
        configuration: Configuration,
        state: State,
        hardware: Peripherals,
        speaker: Speaker,
        thinker: Thinker,
        seed: int | None = None,
        scans_in_background: bool = False,
    ) -> None:
        self.configuration = configuration
        self.state = state
        self.hardware = hardware
        self.speaker = speaker
        self.ticks = self._now_ns = 0
        installed, load_errors = catalogue.load_all()
        self.other_faults: dict[str, str | None] = {**load_errors}
        """The faults of parts that the machine does not own, such as the display."""
        self.fault_history = history = FaultHistory(state)
        titles = {game: cartridge.title for game, cartridge in installed.items()}
        self.operator = operator = Operator(configuration, state, clock=self, game_titles=titles)
        credits, scores, feedback = operator.credits, operator.scores, Feedback(self)
        self.games = GameManager(
            installed,
            state,
            credits,
            scores,
            feedback,
            thinker,
            Random(seed),
            operator.profiles,
            GameFailures(state),
            operator.events,
        )
        button_map = ButtonMap(configuration, state)
        phones = PhoneInputs(hardware.clock)
        self.input = InputPipeline([hardware], button_map, configuration.settings.controls, phones)
        self.library = library = Library(state, configuration, scans_in_background)
        operator.system_titles = library.titles
        self.shell = Shell(self.games, operator, configuration, library, clock=self)
        self.context = self.shell.context
        self.service = ServiceContext(
            self.shell, operator, configuration, hardware, self.input, history, speaker.devices
        )
        self._phone_views = PhoneViews(self.shell, phones)
        self._launcher = ServiceLauncher(self.service)
        self._apply_settings()

    def now(self) -> int:
        """Return the time at which the current tick was due."""
        return self._now_ns

    def tick(self, now: int) -> None:
        self._now_ns = now
        if self.configuration.settings is not self._applied_settings:
            self._apply_settings()
        gestures, service_request = self.input.poll(now, lambda: self.shell.screen)
        self.shell.tick(gestures, self.input.bindings.devices, self._faults())
        self._launcher.tick(service_request, now)
        self.fault_history.record(self.shell.frame.faults)
        for game, text in self.games.failures.take_reports():
            self.fault_history.record_event(game, text)
            self.operator.events.publish("fault", part=game, text=text, active=False)
        was_used = now in (self.input.last_activity_ns, self.input.last_phone_activity_ns)
        # An external program's presses bypass the input pipeline.
        self.operator.pairing.update(is_playing=was_used or self.shell.base.name == "program")
        self._update_outputs()
        self._phone_views.update()
        self.ticks += 1
        self.state.commit(counters=self.ticks % AUDIT_WRITE_TICKS == 0)

    def activity(self) -> dict[str, Any]:
        """Return what is on the screen."""
        base, top = self.shell.base, self.shell.screen
        return {
            "screen": top.name if top.name == "service" else base.name,
            "game": base.game,
            "paused": base.name == "game" and top is not base and top.pauses_game,
        }

    def status(self) -> dict[str, Any]:
        """Return the machine's part of `cabinet ctl status`."""
        inputs = self.input.bindings.inputs
        return {
            **self.activity(),
            "position": self.shell.base.position,
            "frames": self.ticks,
            "credits": self.operator.credits.balance,
            "inputs": {name: "lost" if state.fault else "ok" for name, state in inputs.items()},
            "marquee": self.shell.marquee.text.upper(),
            "error": self.configuration.error,
            "faults": self._faults(),
            "web": list(self.operator.web_links.addresses),
        }

    def reload_state(self) -> None:
        """Carry on from a database that has just been restored. Any game is closed."""
        self.shell.open_menu()
        self.state.reload()
        self.library.reload_state()
        self.configuration.apply()
        self.fault_history.save()  # faults belong to this machine, and not to the backup
        self.games.prepare_for_next_player()
        self.shell.open_menu()
        self.games.feedback.notify("A backup was restored")
        self.state.commit()
        self.operator.events.publish("restored")

    def close(self) -> None:
        self.shell.close()
        self.library.close()
        self.fault_history.save()
        self.state.commit()

    def _apply_settings(self) -> None:
        self._applied_settings = settings = self.configuration.settings
        self.hardware.configure(self.configuration.temporary_wiring or settings)
        self.input.bindings.configure(settings.controls)
        self.speaker.configure(AudioSpec(settings.sound.volume, settings.sound.device))
        self.games.failures.forgive(settings.games.off)
        self.library.apply_settings()

    def _update_outputs(self) -> None:
        shell = self.shell
        for sound in self.games.feedback.take_sounds():
            self.speaker.play(sound)
        if marquee := self.hardware.marquee:
            animation, spec = shell.screen.marquee_animation, marquee.spec
            marquee.play(animation or lights.animation_of(shell.marquee, spec.width, spec.height))
        if lamps := self.hardware.wiring.lamps:
            self.hardware.panel.set_lamps(lights.lit_lamps(lamps, shell, self.input.button_map))

    def _faults(self) -> dict[str, str]:
        marquee, inputs = self.hardware.marquee, self.input.bindings.inputs
        input_faults = {state.fault for state in inputs.values()}
        lamp_faults = (fault for fault in self.hardware.panel.faults() if fault not in input_faults)
        faults = {
            "configuration": self.configuration.error,
            "disk": self.state.database.fault,
            "database": self.state.database.recovery_message,
            "pairing": self.operator.pairing.file.fault,
            **{name: state.fault or state.warning for name, state in inputs.items()},
            **{
                f"{name}.{self.input.button_map.control_for(name, function)}": _STUCK_FAULT
                for name, function in self.input.bindings.stuck
            },
            "lamps": next(lamp_faults, None),
            "marquee": marquee.fault if marquee else None,
            "sound": self.speaker.fault,
            **self.other_faults,
        }
        # A fault may quote a file name that is not UTF-8, and faults are stored as JSON.
        return {
            part: fault.encode(errors="replace").decode() for part, fault in faults.items() if fault
        }
