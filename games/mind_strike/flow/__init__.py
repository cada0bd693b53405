"""The screens of the game, as state and reactions to input. Nothing here draws."""
