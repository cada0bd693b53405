"""`cabinet ctl events`, the live switch test, and the limits of streams."""

import json
import re
import subprocess
import time
from pathlib import Path

import pytest

from cabinet.core.events import MAX_EVENTS
from cabinet.daemon import control_server
from cabinet.daemon.control_client import download
from tests.daemons import CABINET, environment, eventually

DOCS = Path(__file__).parents[3] / "docs/owners/control-socket.md"


def without_time(event):
    return {key: value for key, value in event.items() if key != "time"}


def test_the_stream_begins_with_the_present_state(served):
    served.cabinet.machine.other_faults["test"] = "It is broken."
    served.cabinet.console.tap("coin")

    assert [*map(without_time, served.open("events").until(event="fault"))] == [
        {"event": "screen", "screen": "menu", "game": None, "paused": False},
        {"event": "marquee", "text": served.cabinet.marquee},
        {"event": "credits", "credits": 1},
        {"event": "fault", "part": "test", "text": "It is broken.", "active": True},
    ]


def test_every_reader_gets_coins_screens_and_results_in_order(served):
    cabinet, readers = served.cabinet, [served.open("events") for _ in range(2)]
    for reader in readers:
        reader.until(event="credits")
    served.play(lambda: cabinet.console.tap("coin"))
    served.play(lambda: cabinet.stick1.tap("fire", "fire", "fire"))
    served.play(lambda: cabinet.left.tap("key_5").cabinet.wait(seconds=0.5))

    first, second = (reader.until(event="result") for reader in readers)
    assert first == second
    assert [without_time(event) for event in first if event["event"] != "marquee"] == [
        {"event": "coin", "slot": "coin", "credits": 1},
        {"event": "screen", "screen": "menu", "game": None, "paused": False},
        {"event": "credits", "credits": 1},
        {"event": "screen", "screen": "game", "game": "toy", "paused": False},
        {"event": "result", "game": "toy", "title": "Toy", "headline": "Won", "winners": None}
        | {"people": 1, "profiles": [""] * 4, "points": 200, "place": 1},
    ]


def test_a_fault_is_reported_when_it_begins_and_ends_and_a_crash_once(served):
    cabinet, reader = served.cabinet, served.open("events")
    for text in ("It is broken.", None):
        cabinet.machine.other_faults["test"] = text
        served.wait_for_frame()
    cabinet.crashes_expected = True
    served.play(lambda: cabinet.start("toy") and cabinet.left.tap("key_4"))

    faults = [event for event in reader.until(part="toy") if event["event"] == "fault"]
    assert [(fault["part"], fault["active"]) for fault in faults] == [
        ("test", True),
        ("test", False),
        ("toy", False),
    ]
    assert "the toy broke" in faults[-1]["text"]


def test_a_stuck_reader_delays_nobody_and_is_told_exactly_how_many_it_missed(served):
    stuck, prompt = served.open("events"), served.open("events")
    log, batch = served.cabinet.machine.operator.events, MAX_EVENTS // 2
    for start in range(0, 8 * batch, batch):
        for number in range(start, start + batch):
            log.publish("test", number=number, padding="x" * 1000)
        received = [e["number"] for e in prompt.until(number=number) if e["event"] == "test"]
        assert received == list(range(start, start + batch))
    assert served.ask("credits", "add") == 1

    before = stuck.until(event="missed")
    numbers = [event["number"] for event in before if event["event"] == "test"]
    assert numbers == list(range(len(numbers)))
    assert before[-1]["count"] + len(numbers) == 8 * batch + 1
    assert stuck.until(event="credits")[-1]["credits"] == 1


def test_revoking_is_announced_for_each_role(served):
    token = served.ask("pair", served.ask("pair-code")["code"], "::1")["token"]
    guest, reader = served.ask("guest-link")["token"], served.open("events")
    assert [served.ask("access", text) for text in (token, guest, "x")] == ["owner", "guest", None]

    served.ask("new-guest-link")
    assert reader.until(event="revoked")[-1]["role"] == "guest"
    served.ask("unpair")
    assert reader.until(event="revoked")[-1]["role"] == "owner"
    assert (served.ask("access", token), served.ask("pairings")) == (None, {"count": 0})


def test_a_press_keeps_the_guest_link_and_its_end_is_announced(served, monkeypatch):
    guest, reader = served.ask("guest-link")["token"], served.open("events")
    expiry = served.cabinet.machine.operator.pairing.file.value.guest_expires
    monkeypatch.setattr(time, "time", lambda: expiry - 1)
    served.play(lambda: served.cabinet.stick1.tap("fire"))
    monkeypatch.setattr(time, "time", lambda: expiry + 3000)
    assert served.ask("access", guest) == "guest"

    monkeypatch.setattr(time, "time", lambda: expiry + 5000)
    served.wait_for_frame()
    assert reader.until(event="revoked")[-1]["role"] == "guest"


def test_streams_cannot_use_up_the_socket_and_a_closed_one_frees_its_place(served):
    streams = [served.open("events") for _ in range(control_server.MAX_STREAMS)]

    assert all(stream.reply == {"result": None} for stream in streams)
    assert "streams are open already" in served.open("events").reply["error"]
    assert served.ask("credits", "add") == 1
    streams[0].close()
    served.ask("credits", "add")
    eventually(lambda: "result" in served.open("events").reply)


def test_a_stream_carries_messages_both_ways(served):
    def echo(connection):
        connection.start_stream("hello")
        for message in connection.messages():
            connection.send(message)

    served.commands.add_verb("echo", echo)
    stream = served.open("echo")
    stream.socket.sendall(b'{"a": 1}\n[2]\n')

    assert [stream.reply, stream.read(), stream.read()] == [{"result": "hello"}, {"a": 1}, [2]]


def test_the_switch_test_shows_wired_controls_as_they_are_held_and_stick(served):
    def stick(until):
        while True:
            found = next(each for each in reader.read()["inputs"] if each["name"] == "stick1")
            controls = {control["name"]: control for control in found["controls"]}
            if until(controls["up"]):
                return controls

    cabinet, reader = served.cabinet, served.open("switches")
    assert list(stick(lambda up: True)) == ["up", "down", "left", "right", "fire", "back"]
    served.play(lambda: cabinet.stick1.hold("up"))
    assert stick(lambda up: up["held"])["up"]["presses"] == 1
    served.play(lambda: cabinet.machine.input.stats.held.update({("stick1", "up"): -(10**12)}))
    assert stick(lambda up: up["flag"])["up"]["flag"] == "stuck"
    served.play(lambda: cabinet.stick1.release("up"))
    assert stick(lambda up: not up["held"])["up"]["flag"] == ""


@pytest.mark.slow
def test_ctl_events_drives_the_documented_marquee_script_until_the_cabinet_stops(start_daemon):
    daemon = start_daemon()
    script = re.search(r"```python\n(.*?)```", DOCS.read_text(), re.S)[1]
    python = Path(CABINET).with_name("python")
    command = [CABINET, "ctl", "events", "--socket", daemon.socket]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, env=environment()) as events,
        subprocess.Popen(
            [python, "-c", script], stdin=events.stdout, stdout=subprocess.PIPE, text=True
        ) as marquee,
    ):
        try:
            assert marquee.stdout.readline() == "COME AND PLAY\n"
            daemon.ask("launch", "attacks")
            assert marquee.stdout.readline() == "NOW PLAYING ATTACKS\n"
            assert json.loads(daemon.ctl("plays").stdout)["days"][-1]["plays"] == {"attacks": 1}
            frame, pixels = download(daemon.socket, "frame")
            assert len(pixels) == frame["width"] * frame["height"] * 4 and any(pixels)
        finally:
            stopped = daemon.stop()
        assert (stopped, events.wait(40), marquee.wait(40)) == (0, 0, 0)
