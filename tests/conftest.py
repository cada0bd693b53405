import os

import pytest

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
pytest.register_assert_rewrite("tests.harness")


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
