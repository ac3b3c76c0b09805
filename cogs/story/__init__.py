"""Posts, and what the table remembers and carries."""
