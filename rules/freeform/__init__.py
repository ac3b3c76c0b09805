"""A game whose rules are a document in its campaign."""
