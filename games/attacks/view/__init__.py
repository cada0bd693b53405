"""All of Attacks that draws."""
