"""One map for every game: what is on it, who sees what, and moving about."""
