"""The machine: the only package that knows both the hardware and the games."""
