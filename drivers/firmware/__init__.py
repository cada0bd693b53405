"""The serial board's firmware in C, and the tools that build it and flash it."""
