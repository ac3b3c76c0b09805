"""Words, cards and buttons, and getting them to Discord."""
