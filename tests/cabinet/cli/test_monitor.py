import binascii
import json
import os
import select
import subprocess
import tty

from tests.daemons import CABINET, environment, eventually


def test_it_prints_the_presses_of_a_serial_board_as_they_happen(tmp_path):
    board, port = os.openpty()
    tty.setraw(port)
    (tmp_path / "cabinet.toml").write_text(
        f'[boards.uno]\nkind = "serial"\nport = "{os.ttyname(port)}"\n[usb]\nothers = false\n'
        '[inputs.stick]\nkind = "joystick"\nboard = "uno"\npins = { up = 2, fire = 3 }\n'
    )

    def say(body):
        os.write(board, b"%s*%04X\n" % (body, binascii.crc_hqx(body, 0xFFFF)))

    def is_set_up():
        say(b"H 1 uno")
        return select.select([board], [], [], 0.3)[0] and b"W 0 2,3" in os.read(board, 999)

    command = [CABINET, "monitor", "--config", tmp_path / "cabinet.toml", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment()) as monitor:
        try:
            eventually(is_set_up)
            say(b"S 0 100 0")
            say(b"S 0 150 2")
            press = json.loads(monitor.stdout.readline())
            say(b"S 0 200 0")
            release = json.loads(monitor.stdout.readline())
        finally:
            monitor.terminate()
    os.close(board)
    os.close(port)

    assert press == {"time": press["time"], "input": "stick", "control": "fire", "pressed": True}
    assert (release["pressed"], release["time"] > press["time"]) == (False, True)
    assert monitor.returncode == 0
