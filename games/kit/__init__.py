"""What every game is made with. Only `canvas` and the modules that draw import pygame."""
