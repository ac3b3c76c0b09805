"""What every game shares: characters, fights, prompts and the shape of a move."""
