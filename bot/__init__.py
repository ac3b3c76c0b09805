"""The bot around the rules: storage, the move pipeline, and Discord."""
