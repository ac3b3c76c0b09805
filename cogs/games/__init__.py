"""Commands that belong to one game."""
