"""Attacks: grow, jump and take over a board of seven by seven."""
