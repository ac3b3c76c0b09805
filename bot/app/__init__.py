"""Campaigns, the move pipeline and undo. Nothing here knows Discord."""
