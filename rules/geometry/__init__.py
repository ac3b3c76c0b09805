"""Squares, walls, sight and paths. All of it is in whole numbers, so none of it is approximate."""
