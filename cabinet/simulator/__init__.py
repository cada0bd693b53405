"""The window of `cabinet play`."""
