"""The display and the sound card."""
