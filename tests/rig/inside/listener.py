"""Prints what the input device of a given name delivers, as any Linux program would read it."""

import sys
import time

import evdev


def find():
    devices = map(evdev.InputDevice, evdev.list_devices())
    return next((device for device in devices if device.name == sys.argv[1]), None)


while (device := find()) is None:
    time.sleep(1)
print("listening", flush=True)
for event in device.read_loop():
    if event.type != evdev.ecodes.EV_SYN:
        print(event.type, event.code, event.value, flush=True)
