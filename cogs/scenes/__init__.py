"""Scenes: playing them, and the bot as GM."""
