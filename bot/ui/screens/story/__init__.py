"""Screens for writing, reading back and finding the story."""
