"""Other people's programs, run from the menu with the cabinet's screen, sound and controls."""
