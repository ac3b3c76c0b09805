"""Keeping a campaign playable when a person is forgotten, or records are damaged."""
