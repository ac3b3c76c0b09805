"""Hero World, a superhero game posted by Teknolog 2 (1996)."""
