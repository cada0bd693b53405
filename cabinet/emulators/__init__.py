"""Runs a library's ROMs: each system's profile, and the keymaps and flags of each emulator."""
