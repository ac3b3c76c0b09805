"""Slash commands and button handlers. Each declares its options and makes one call."""
