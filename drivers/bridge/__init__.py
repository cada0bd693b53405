"""The wired controls as standard Linux input devices, for other people's programs."""
