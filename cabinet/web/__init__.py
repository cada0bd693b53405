"""The web service: the owner's pages and the phone controller, in a process of their own.

It has no rules of its own and reaches the cabinet only through the control socket. `application`
assembles it, `access` decides who gets in, and `data` holds the pages. It must not import pygame.
"""
