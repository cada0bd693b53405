import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
pytest.register_assert_rewrite("tests.harness", "tests.daemons")


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test reads or writes the real user's configuration, state or socket."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(home))
    monkeypatch.setenv("XDG_STATE_HOME", str(home / "state"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))


@pytest.fixture
def boot(tmp_path):
    """Boots a cabinet. Booting again cuts the power to the last one, and keeps its state.

    `config` is a path or the text of a file; `extra` is added to the built-in cabinet's.
    """
    from cabinet.settings.loading import ready_made
    from tests.harness import Cabinet

    booted = []

    def boot(config=None, extra=None, seed=1):
        if booted:
            booted.pop().cut_power()
        if extra is not None:
            config = ready_made()["simulated"].read_text() + "\n" + extra
        if isinstance(config, str):
            (tmp_path / "cabinet.toml").write_text(config)
            config = tmp_path / "cabinet.toml"
        booted.append(Cabinet(tmp_path / "state", config, seed))
        return booted[-1]

    yield boot
    for cabinet in booted:
        cabinet.close()


@pytest.fixture
def cabinet(boot):
    return boot()


@pytest.fixture
def start_daemon():
    """Starts real daemons, which share one socket and one state, and ends them afterwards."""
    from tests.daemons import Daemon

    folder = Path(tempfile.mkdtemp(prefix="cabinet"))  # short, as a socket's path must be
    started = []

    def start(*words, **options):
        started.append(Daemon(folder, *words, **options))
        return started[-1].await_ready()

    start.folder = folder
    yield start
    for daemon in started:
        daemon.kill()
    shutil.rmtree(folder)


@pytest.fixture
def start_xvfb():
    """Starts a virtual X screen, and returns its DISPLAY."""
    if not ((shutil.which("Xvfb") and shutil.which("xdotool")) or os.environ.get("CI")):
        pytest.skip("needs Debian's xvfb and xdotool")
    servers = []

    def start(size="1280x720", display=None):
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
        command += ["-screen", "0", f"{size}x24", *([display] if display else [])]
        servers.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        return f":{int(servers[-1].stdout.readline())}"

    yield start
    for server in servers:
        server.terminate()
        server.communicate()
