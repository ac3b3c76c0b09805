"""The games: pure functions and data, with no clock, Discord or database."""
