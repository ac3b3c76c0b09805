"""Writing on sheets: in play, when one is new, and in the builder."""
