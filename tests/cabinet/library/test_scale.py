"""5,000 ROMs add no work to start-up or to a frame. `cabinet bench library` times it."""

import os
import sys
import threading
from functools import partial

import pytest
from PIL import Image

from cabinet.daemon.machine import Machine
from cabinet.tools.bench.library import ROM_COUNT, write_roms
from tests.cabinet.library.folders import table
from tests.daemons import eventually


def lines_run(function):
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += event == "line" and "/cabinet/" in frame.f_code.co_filename
        return trace

    sys.settrace(trace)
    try:
        function()
    finally:
        sys.settrace(None)
    return count


def browse(cabinet):
    cabinet.shell.open_menu("nes")
    for control in ("fire", "up", "left", "select", *["right"] * 5, "down", "fire"):
        (cabinet.console if control == "select" else cabinet.stick1).tap(control)
        cabinet.picture()


@pytest.mark.slow
def test_the_frame_loop_reads_no_rom_and_its_work_does_not_grow(
    boot, tmp_path, monkeypatch, emulator_installed
):
    in_background = partial(Machine, scans_in_background=True)
    monkeypatch.setattr("cabinet.testing.harness.Machine", in_background)
    monkeypatch.setattr("cabinet.library.watcher.POLL_SECONDS", 600)
    monkeypatch.setattr(Image, "open", None)  # this process must decode nothing
    readers, lines = set(), {}

    def record(call, path, *arguments, **options):
        if "/roms-" in str(path):
            readers.add(threading.current_thread().name)
        return call(path, *arguments, **options)

    for count in (50, ROM_COUNT):
        write_roms(tmp_path / f"roms-{count}", count)
    for name in ("stat", "lstat", "scandir", "listdir", "open"):
        monkeypatch.setattr(os, name, partial(record, getattr(os, name)))

    for count in (50, ROM_COUNT):
        cabinet = boot(extra=table(tmp_path / f"roms-{count}"))
        library = cabinet.machine.library
        assert not library.systems
        library.watcher.start()
        assert library.watcher.wait(200)
        lines[count] = lines_run(partial(browse, cabinet))
        browser = cabinet.shell.base.browser
        assert len(browser.views.all) == count
        eventually(partial(library.thumbnails.get, browser.selected.picture))
        library.close()

    assert readers == {"library", "pictures"}
    assert lines[ROM_COUNT] < lines[50] + ROM_COUNT
