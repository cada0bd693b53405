"""How a game unfolds, scene by scene. Nothing here draws."""
