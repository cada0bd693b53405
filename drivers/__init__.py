"""The hardware. Nothing here knows about games."""
