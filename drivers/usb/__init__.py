"""Keyboards, mice and pads, through evdev."""
