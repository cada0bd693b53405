"""Plays games without a display, through the real flow, to measure their balance and pace."""
