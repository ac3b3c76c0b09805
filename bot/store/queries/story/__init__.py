"""Queries on posts, and on where they were made and who has read them."""
