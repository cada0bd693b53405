"""Measures the headless daemon on the emulated Pi 3 at several GIL switch intervals.

sudo .venv/bin/python -m tests.rig.pi.switch_interval
"""

from tests.rig import aarch64
from tests.rig.cache import exclusive_use
from tests.rig.pi.machine import prepare_card, running_pi

INTERVALS_MS = (0.1, 0.25, 0.5, 1)
SAMPLE_SECONDS = 3
COLUMN = 20
PANEL = f"""
[display]
driver = "headless"
[inputs.numbers]
kind = "keypad"
rows = [5, 6, 13, 19]
columns = [{COLUMN}, 21, 26]
[marquee]
kind = "max7219"
"""
# The daemon, with a signal that changes the interval, so that one start serves every sample.
LAUNCHER = """
import signal, sys
from cabinet.cli import main
signal.signal(signal.SIGUSR1, lambda *_: sys.setswitchinterval(float(open("/etc/interval").read())))
main(["run"])
"""


def sample(pi, interval_ms):
    """Percent of the core used, and the percent of ticks that were late."""
    pid = pi.unit("MainPID")
    pi.guest.run(f"echo {interval_ms / 1000} >/etc/interval; kill -USR1 {pid}; sleep 0.3")
    pi.ask("marquee", "A long line of text that keeps the marquee scrolling")
    before = pi.status()
    read = f"cut -d' ' -f1 /proc/uptime; cut -d' ' -f14,15 /proc/{pid}/stat"
    numbers = pi.guest.run(f"{read}; sleep {SAMPLE_SECONDS}; {read}", timeout_seconds=1800).split()
    after = pi.status()
    start, user, system, end, later_user, later_system = map(float, numbers)
    cpu = (later_user + later_system - user - system) / (end - start)  # in hundredths of a second
    return cpu, 100 * (after["missed"] - before["missed"]) / (after["frames"] - before["frames"])


def main():
    with exclusive_use("pi"), running_pi(prepare_card(), "interval", ["dtparam=spi=on"]) as pi:
        pi.install()
        pi.configure(PANEL)
        pi.guest.write("/etc/launcher.py", LAUNCHER)
        # A held key keeps the matrix's thread scanning every 2 ms, in competition with the frames.
        pi.guest.set_levels([COLUMN], high=False)
        pi.restart("ExecStart=", f"ExecStart={aarch64.VENV}/bin/python -P /etc/launcher.py")
        pi.await_inputs(numbers="ok")
        pi.launch("attacks")
        pi.guest.run("sleep 2")
        for interval_ms in INTERVALS_MS:
            cpu, late = sample(pi, interval_ms)
            print(f"{interval_ms} ms: CPU {cpu:.1f}%, late ticks {late:.1f}%", flush=True)


if __name__ == "__main__":
    main()
