"""Finding, reading and catching up on posts, notes and their pictures."""
