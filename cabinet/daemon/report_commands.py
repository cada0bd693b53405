"""The control socket's verbs that describe the cabinet, in enough detail to draw a page from."""

import time
from collections.abc import Callable
from typing import Any, cast

import msgspec
import pygame

from cabinet.core.operator_settings import OPERATOR_SETTINGS, OperatorSetting
from cabinet.daemon.control_connection import Connection
from cabinet.daemon.machine import Machine
from cabinet.daemon.main_thread import MainThreadQueue
from cabinet.service.page import control_label
from cabinet.service.settings import output_choices
from drivers.controls import CONTROLS
from drivers.decoders import control_masks
from drivers.events import InputKind

REPORT_VERBS = ("describe-settings", "faults", "clear-faults", "scores", "plays")
"""Each is a method of `ReportCommands`, for the frame loop's thread."""
VIEW_VERBS = ("frame", "switches", "wiring")
"""Each is a method of `ViewCommands`, for the client's thread."""
SWITCHES_INTERVAL_SECONDS = 0.05


class ReportCommands:
    """Converts the operator API's values to JSON. Use it on the frame loop's thread."""

    def __init__(self, machine: Machine) -> None:
        self._machine, self._operator = machine, machine.operator

    def describe_settings(self) -> list[dict[str, Any]]:
        return [self._describe(setting) for setting in OPERATOR_SETTINGS.values()]

    def faults(self) -> list[dict[str, Any]]:
        history = self._machine.fault_history
        return [
            msgspec.structs.asdict(fault) | {"active": history.is_active(fault)}
            for fault in history.faults
        ]

    def clear_faults(self) -> None:
        self._machine.fault_history.clear()

    def scores(self) -> list[dict[str, Any]]:
        table = self._operator.scores.table
        return [
            {"game": game, "title": title, "scores": msgspec.to_builtins(table(game))}
            for game, title in self._operator.game_titles.items()
        ]

    def plays(self) -> dict[str, Any]:
        days = self._operator.plays_by_day()
        played = {name: name for plays in days.values() for name in plays}
        return {
            "titles": played | self._operator.system_titles() | self._operator.game_titles,
            "days": [{"date": date, "plays": plays} for date, plays in days.items()],
        }

    def _describe(self, setting: OperatorSetting) -> dict[str, Any]:
        key, page, value = setting.key, setting.page, self._operator.get(setting.key)
        kind = "boolean" if isinstance(setting.default, bool) else "choice"
        if key == "service.pin":
            kind, page, value, choices = "pin", "Price and PIN", value and "hidden", {}
        elif key == "games.off":
            kind, page = "games", "Games"
            choices = self._operator.game_titles | self._operator.system_titles()
        elif key == "sound.device":
            outputs, chosen = output_choices(self._machine.service)
            value, choices = chosen.name, {output.name: output.label for output in outputs}
        else:  # the file may give a value that is between the steps
            choices = {step: setting.format(step) for step in sorted({*setting.values, value})}
        return {
            "key": key,
            "label": setting.label,
            "page": page,
            "note": setting.note,
            "type": kind,
            "value": value,
            "changed": key in self._operator.changed_settings(),
            "choices": [{"value": choice, "label": label} for choice, label in choices.items()],
        }


class ViewCommands:
    """Each verb copies what it needs on the frame loop, and does the rest on its own thread."""

    def __init__(
        self, machine: Machine, main_thread: MainThreadQueue, picture: Callable[[], pygame.Surface]
    ) -> None:
        self._machine, self._main_thread, self._picture = machine, main_thread, picture

    def frame(self, connection: Connection) -> None:
        """Send the last picture that was drawn. Encoding it is left to the client."""
        copy = self._main_thread.call(self._picture)
        result = {"width": copy.get_width(), "height": copy.get_height(), "format": "BGRX"}
        connection.send_bytes(result, memoryview(cast(bytes, copy.get_view("0"))))

    def switches(self, connection: Connection) -> None:
        connection.start_stream()
        sent = None
        while connection.is_connected():
            if (readings := self._main_thread.call(self._read_switches)) != sent:
                connection.send({"inputs": self._describe_switches(*readings)})
                sent = readings
            time.sleep(SWITCHES_INTERVAL_SECONDS)

    def wiring(self) -> dict[str, Any]:
        from cabinet.settings import chart, diagram, warnings

        settings = self._machine.configuration.settings
        tables = {name: chart.board_table(settings, name) for name in settings.boards}
        notes = warnings.chart_notes(settings)
        return {
            "boards": [
                {"name": name, "title": settings.boards[name].title(), "headings": headings}
                | {"rows": rows}
                for name, (headings, rows) in tables.items()
                if rows
            ],
            "warnings": [f"{heading}: {line}" for heading, lines in notes for line in lines],
            "svg": diagram.wiring_svg(settings, "this cabinet"),
        }

    def _read_switches(self) -> tuple[Any, ...]:
        stats, now = self._machine.input.stats, self._machine.now()
        used = {
            key: (n, key in stats.held, stats.flag(key, now)) for key, n in stats.presses.items()
        }
        inputs = self._machine.input.inputs()
        faults = {name: (state.kind, state.fault) for name, state in inputs.items()}
        return faults, used, self._machine.hardware.wiring.inputs

    def _describe_switches(
        self,
        inputs: dict[str, tuple[InputKind, str | None]],
        used: dict[tuple[str, str], tuple[int, bool, str]],
        wired: dict[str, Any],
    ) -> list[dict[str, Any]]:
        described = []
        for name, (kind, fault) in inputs.items():
            present = control_masks(wired[name]) if name in wired else CONTROLS[kind]
            names = [control for control in CONTROLS[kind] if control in present]
            names += [control for source, control in used if source == name]
            controls = [
                {"name": control, "label": control_label(control)}
                | {"held": held, "presses": presses, "flag": flag}
                for control in dict.fromkeys(names)
                for presses, held, flag in [used.get((name, control), (0, False, ""))]
            ]
            described.append(
                {"name": name, "kind": kind.value, "fault": fault, "controls": controls}
            )
        return described
