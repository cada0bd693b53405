"""The games. Nothing here knows about hardware."""
