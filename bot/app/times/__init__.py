"""Dates, places and time zones, as people type them."""
