"""The scale of scores that both search kernels share."""

WON = 20_000
"""A finished game scores this, less the plies to it, plus `margin` for each piece of lead."""
PROVED = 19_000
"""Scores beyond this, either way, come from finished games and not from the evaluation."""
BEYOND = 30_000
DEEPEST = 60
"""No search looks more plies ahead."""
