"""The marquee and the lamps."""
