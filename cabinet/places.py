"""Where the configuration, the state and the socket are: the service's, else the user's own."""

import os
import tempfile
from pathlib import Path

SERVICE_CONFIG = Path("/etc/cabinet/cabinet.toml")
SERVICE_STATE = Path("/var/lib/cabinet")
SERVICE_SOCKET = Path("/run/cabinet/control")
WIZARD_CONFIG = "cabinet.toml"
"""In the state directory."""


def state_dir() -> Path:
    return SERVICE_STATE if SERVICE_STATE.is_dir() else own_state_dir()


def own_state_dir() -> Path:
    import platformdirs  # the service does without

    return platformdirs.user_state_path("cabinet")


def socket() -> Path:
    # systemd makes this folder when it starts the service, and removes it afterwards.
    return SERVICE_SOCKET if SERVICE_SOCKET.parent.is_dir() else own_socket()


def own_socket() -> Path:
    runtime = os.environ.get("XDG_RUNTIME_DIR")
    if runtime and Path(runtime).is_dir():
        return Path(runtime, "cabinet", "control")
    own = own_state_dir() / "control"
    # A socket's whole path must fit 107 bytes.
    if len(os.fsencode(own)) < 100:
        return own
    return Path(tempfile.gettempdir(), f"cabinet-{os.getuid()}", "control")


def config(state: Path) -> Path | None:
    """The first that exists of the service's file, the user's and the on-screen wizard's."""
    if SERVICE_CONFIG.exists():
        return SERVICE_CONFIG
    import platformdirs

    own = platformdirs.user_config_path("cabinet") / "cabinet.toml"
    return next((p for p in (own, state / WIZARD_CONFIG) if p.exists()), None)
