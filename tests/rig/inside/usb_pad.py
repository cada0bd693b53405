"""Creates a USB game pad, which QEMU has no model of. Each input line is a code and a value."""

import sys

from evdev import AbsInfo, UInput, ecodes

AXIS = AbsInfo(value=0, min=-32768, max=32767, fuzz=0, flat=0, resolution=0)
capabilities = {
    ecodes.EV_KEY: [ecodes.BTN_SOUTH, ecodes.BTN_EAST, ecodes.BTN_SELECT, ecodes.BTN_START],
    ecodes.EV_ABS: [(ecodes.ABS_X, AXIS), (ecodes.ABS_Y, AXIS)],
}
with UInput(capabilities, name="USB pad", bustype=ecodes.BUS_USB, phys="usb-pad/input0") as pad:
    for name, value in map(str.split, sys.stdin):
        kind = ecodes.EV_ABS if name.startswith("ABS") else ecodes.EV_KEY
        pad.write(kind, ecodes.ecodes[name], int(value))
        pad.syn()
