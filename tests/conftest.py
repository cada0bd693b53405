"""Fixtures for the whole suite. `cabinet` and `boot` come from the `cabinet.testing` plug-in."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
pytest.register_assert_rewrite("tests.daemons")


@pytest.fixture(autouse=True)
def temporary_home(monkeypatch):
    """No test reads or writes the real user's configuration, state or socket."""
    # Not `tmp_path_factory`, which lists every earlier test's folder to number the next.
    with tempfile.TemporaryDirectory(prefix="home") as home:
        monkeypatch.setenv("XDG_RUNTIME_DIR", home)
        monkeypatch.setenv("XDG_STATE_HOME", f"{home}/state")
        monkeypatch.setenv("XDG_CONFIG_HOME", f"{home}/config")
        monkeypatch.setenv("XDG_CACHE_HOME", f"{home}/cache")
        yield


@pytest.fixture
def _cabinet_class():
    """Makes the plug-in's `cabinet` and `boot` fixtures expose the internals."""
    from tests.harness import Cabinet

    return Cabinet


@pytest.fixture
def start_daemon():
    """Starts real daemons, which share one socket and one state, and kills them afterwards."""
    from tests.daemons import Daemon

    folder = Path(tempfile.mkdtemp(prefix="cabinet"))  # a socket's path must be short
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
def start_web(start_daemon):
    """Starts `cabinet web` for a daemon. A traceback in its log fails the test."""
    from tests.web_service import WebService

    started = []

    def start(daemon, *options, **keywords):
        started.append(WebService(daemon.socket, *options, **keywords))
        return started[-1]

    yield start
    for service in started:
        service.kill()
    assert not [service.log for service in started if "Traceback" in service.log]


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
