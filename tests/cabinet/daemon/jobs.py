"""Jobs for the AI worker process to import."""

import os
import sys
import time


def think_until_stopped(context, answer):
    context.note({"pid": os.getpid(), "nice": os.nice(0), "pygame": "pygame" in sys.modules})
    while not context.stopped():
        time.sleep(0.005)
    return answer


def look_up(context):
    return context.library.item("shelf", *context.library.keys("shelf"))


def fail(context):
    return 1 / 0


def die(context):
    os._exit(1)


def leave(context):
    sys.exit(3)


def ignore_stop(context):
    context.note(os.getpid())
    time.sleep(600)


def leak(context):
    held = b"x" * 100_000_000
    while not context.stopped():
        time.sleep(0.005)
    return len(held)
