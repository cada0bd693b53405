"""The active settings: the configuration file, with on-screen changes applied over it."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from cabinet import paths
from cabinet.errors import CabinetError
from cabinet.settings import loading
from cabinet.settings.schema import Settings
from cabinet.store.state import State
from cabinet.text import escape_controls

log = logging.getLogger(__name__)


class Configuration:
    """Loads and reloads the daemon's settings, falling back to the last valid file.

    `path` is the file given with --config, if any.
    """

    def __init__(self, path: Path | None, state: State, simulated: bool) -> None:
        self._explicit_path = path
        self._state = state
        self.wizard_path = state.directory / paths.WIZARD_CONFIG
        self.simulated = simulated
        self._file_settings = loading.simulated_settings() if simulated and not path else Settings()
        self.settings = self._file_settings
        self.error: str | None = None
        """Why the file could not be loaded, if so."""
        self.temporary_wiring: Settings | None = None
        """While set by the wizard, the hardware follows this instead of `settings`."""
        self.reload()
        if self.error:
            self._fall_back()

    @property
    def path(self) -> Path | None:
        if self._explicit_path or self.simulated:
            return self._explicit_path
        return paths.config(self._state.directory)

    @property
    def wizard_may_write(self) -> bool:
        """Whether the file that the on-screen wizard writes is, or would become, the one in use."""
        path = self.path
        return not self.simulated and (
            path is None or paths.is_wizard_config(path, self._state.directory)
        )

    @property
    def needs_wizard(self) -> bool:
        """Whether no wiring is configured yet. The file may still hold other settings."""
        is_wired = self._file_settings.inputs or self._file_settings.marquee
        return self.wizard_may_write and not is_wired and not self.error

    def reload(self) -> None:
        """Read the file again. If it is invalid, set `error` and keep the current settings."""
        self.error = None
        try:
            if path := self.path:
                self._load(path)
            elif not self.simulated and (lost := self._state.good_configuration_path):
                raise CabinetError(
                    f"{lost} is missing. Put it back or, to start afresh with the wiring wizard, "
                    f'save only "#" in {self.wizard_path} and restart.'
                )
        except CabinetError as error:
            self.error = str(error)
            log.error("%s", self.error)
        self.apply()

    def override(self, key: str, value: Any) -> None:
        """Store an on-screen value for a key such as "sound.volume". None removes it."""
        if value is None:
            self._state.overrides.pop(key, None)
        else:
            self._state.overrides[key] = value
        self.apply()

    def _load(self, path: Path) -> None:
        state = self._state
        text = loading.read_text(path, cache := dict(state.configuration_cache))
        state.configuration_cache = cache
        if not text and state.good_configuration:
            raise CabinetError(
                f"{path} is empty, as a power cut can leave it. Write it again, or restore it. "
                "To use the default settings, save a comment in it."
            )
        settings = loading.parse(text, str(path))
        if not self._explicit_path:
            _check_no_hidden_wiring(settings, path, state.directory)
        self._file_settings, state.good_configuration = settings, text
        state.good_configuration_path = None if self._explicit_path else escape_controls(str(path))

    def _fall_back(self) -> None:
        text = self._state.good_configuration
        if text is None and self._explicit_path and not self._explicit_path.exists():
            raise CabinetError(self.error)
        try:
            if text is not None:
                self._file_settings = loading.parse(text, "the last good configuration")
        except CabinetError:
            text = None
        if text is None and self.simulated:
            self._file_settings = loading.simulated_settings()
        log.warning("Running on the %s settings.", "default" if text is None else "last good")
        self.apply()

    def apply(self) -> None:
        """Apply the stored on-screen values to the file's settings."""
        self.settings = apply_overrides(self._file_settings, self._state.overrides)


def _check_no_hidden_wiring(settings: Settings, path: Path, state_dir: Path) -> None:
    """Stop a new file without inputs from silently disabling the controls the wizard found."""
    wizard_file = state_dir / paths.WIZARD_CONFIG
    if settings.inputs or paths.is_wizard_config(path, state_dir):
        return
    try:
        hidden = loading.load(wizard_file).inputs
    except CabinetError:
        return
    if hidden:
        is_installed = path == paths.SERVICE_CONFIG and state_dir == paths.SERVICE_STATE
        fix = "Run `sudo cabinet install` to merge them" if is_installed else "Copy the wiring over"
        raise CabinetError(
            f"{path} has no inputs, and hides the wiring in {wizard_file}. "
            f"{fix}, or delete the file that you do not want."
        )


def apply_overrides(settings: Settings, overrides: Mapping[str, Any]) -> Settings:
    """Apply values by "table.key" to the settings, skipping any that are no longer valid."""
    for key, value in overrides.items():
        try:
            settings = with_value(settings, key, value)
        except msgspec.ValidationError as error:
            log.warning("Ignoring the invalid on-screen setting %s: %s.", key, error)
    return settings


def with_value(settings: Settings, key: str, value: Any) -> Settings:
    """Return the settings with one "table.key" changed, or raise `msgspec.ValidationError`."""
    table_name, _, field = key.partition(".")
    table = getattr(settings, table_name, None)
    if not isinstance(table, msgspec.Struct):
        return settings
    changed = msgspec.convert(msgspec.to_builtins(table) | {field: value}, type(table))
    return msgspec.structs.replace(settings, **{table_name: changed})
