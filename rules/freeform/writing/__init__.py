"""Changing the rules: from commands and forms, from a preset, and from a file."""
