"""Tests of the built and installed package, as opposed to the working copy."""

import os
import re
import subprocess
import sys
import tomllib
from importlib import import_module
from pathlib import Path

import pytest

from cabinet.building.kernels import find_kernels
from tests.daemons import eventually

ROOT = Path(__file__).parents[1]
KERNELS = sorted(".".join(path.with_suffix("").parts) for path in find_kernels(ROOT))
# Optimising the kernels and byte-compiling the dependencies would take most of the time.
FAST_BUILD = {"CFLAGS": "-O0", "PIP_COMPILE": "false"}
CHECK = f"""
from importlib import import_module, resources
for name in {KERNELS}:
    print(import_module(name).__file__)
shipped = resources.files("cabinet")
assert "ExecStart" in (shipped / "systemd/cabinet.service").read_text()
assert (shipped / "py.typed").is_file() and (shipped / "testing/harness.py").is_file()
assert "[marquee]" in (shipped / "config/example.toml").read_text()
assert any(file.name.endswith(".c") for file in (resources.files("drivers") / "firmware").iterdir())
"""


def test_the_build_lists_every_kernel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
    assert sorted(module["name"] for module in listed["ext-modules"]) == KERNELS


@pytest.mark.skipif(not os.environ.get("CI"), reason="only CI is sure to have a compiler")
@pytest.mark.parametrize("kernel", KERNELS)
def test_no_kernel_has_quietly_failed_to_compile(kernel):
    assert import_module(kernel).__file__.endswith(".so")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(("bits", "reaches_apt"), [(32, False), (64, True)])
def test_a_32_bit_system_is_refused_before_apt_runs_whatever_its_kernel(
    bits, reaches_apt, tmp_path
):
    fakes = {"getconf": bits, "uname": "aarch64", "id": 0, "dpkg-query": "", "apt-get": "apt ran"}
    for name, output in fakes.items():
        (tmp_path / name).write_text(f"#!/bin/sh\necho {output}\n")
        (tmp_path / name).chmod(0o755)
    env = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}

    made = subprocess.run(["make", "packages"], cwd=ROOT, env=env, capture_output=True, text=True)

    assert ("apt ran" in made.stdout) == (made.returncode == 0) == reaches_apt
    assert ("Raspberry Pi OS Lite (64-bit)" in made.stderr) != reaches_apt
    plan = run("make", "--dry-run", "install", cwd=ROOT)
    assert plan.index("LONG_BIT") < plan.index("apt-get") < plan.index("environment.sh")


def test_a_wheel_for_another_machine_is_refused_with_the_name_that_would_fit(tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/python").write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    (tmp_path / "bin/python").chmod(0o755)
    wheel = tmp_path / "cabinet-0.1.0-cp39-cp39-linux_armv7l.whl"
    wheel.touch()

    command = ["sh", "cabinet/install/environment.sh", tmp_path, wheel]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    assert result.returncode == 1
    assert f"-cp3{sys.version_info.minor}-linux_{os.uname().machine}.whl" in result.stderr
    assert "Installing" not in result.stdout


@pytest.mark.packaging
@pytest.mark.timeout(1500)
@pytest.mark.parametrize(
    "method", ["wheel", "git", "make install", "upstream pygame and no compiler"]
)
def test_an_installed_cabinet_plays_from_another_directory(method, tmp_path, start_daemon):
    """This installs the last commit, so it does not see uncommitted changes."""
    venv, clone, compiled = tmp_path / "venv", tmp_path / "clone", "no compiler" not in method
    scripts = venv / "bin"
    env = os.environ | FAST_BUILD | ({} if compiled else {"CC": "false"})
    run(sys.executable, "-m", "venv", venv)
    run("git", "clone", ROOT, clone)
    if method == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, clone, env=env)
        run(scripts / "pip", "install", *tmp_path.glob("*.whl"), env=env)
    elif method == "make install":  # only the step that stays inside one folder
        printed = run("sh", "cabinet/install/environment.sh", venv, cwd=clone, env=env)
        assert f"({len(KERNELS)} of {len(KERNELS)})" in printed
        run(scripts / "python", "-c", "import evdev, spidev")
        assert run("git", "status", "--porcelain", "--ignored", cwd=clone) == ""
    else:
        run(scripts / "pip", "install", f"git+{clone.as_uri()}", env=env)
    if not compiled:
        run(scripts / "pip", "uninstall", "--yes", "pygame-ce")
        run(scripts / "pip", "install", "pygame>=2.6", env=env)

    kernels = run(scripts / "python", "-c", CHECK, cwd=tmp_path).split()
    assert {Path(file).suffix for file in kernels} == {".so" if compiled else ".py"}
    assert all(file.startswith(str(tmp_path)) for file in kernels)

    daemon = start_daemon(program=scripts / "cabinet")
    for game in ("attacks", "mind-strike", "powerplay", "speed-strike", "tic-tac-toe-3d"):
        daemon.ask("launch", game)
        daemon.ask("press", "stick1", "fire")
        daemon.ask("screenshot")
        assert (daemon.status["game"], daemon.status["faults"]) == (game, {})
    eventually(lambda: "o" in daemon.status["position"].split()[0])
    assert daemon.stop() == 0
    assert "Traceback" not in daemon.log


@pytest.mark.packaging
@pytest.mark.parametrize("python", ["3.11", "3.13"])
def test_every_dependency_has_a_wheel_for_a_64_bit_pi(python, tmp_path):
    requirements = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    tags = ("2014", "_2_17", "_2_24", "_2_26", "_2_27", "_2_28", "_2_31", "_2_34")
    platforms = [f"--platform=manylinux{tag}_aarch64" for tag in tags]
    wanted = ("--only-binary=:all:", f"--python-version={python}", *platforms, *requirements)

    run(sys.executable, "-m", "pip", "download", "--dest", tmp_path, *wanted)

    assert any("aarch64" in wheel.name for wheel in tmp_path.glob("pygame_ce-*"))


def test_no_source_draws_with_a_name_that_upstream_pygame_lacks():
    """The installed test with upstream pygame sees only a few screens."""
    only_in_ce = re.compile(
        r"\.(fblits|FRect|get_frect|aacircle|flood_fill|box_blur|gaussian_blur|solid_overlay)\b"
    )
    sources = (path for name in ("cabinet", "games") for path in (ROOT / name).rglob("*.py"))
    assert not [path for path in sources if only_in_ce.search(path.read_text("utf-8"))]
