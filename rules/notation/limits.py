"""How much one command may ask for. docs/limits.md states each figure."""

MOST_DICE = 1000
# Explosions and re-rolls, on top of the dice asked for.
MOST_EXTRA_DICE = 1000
MOST_ROLLS = 50
LARGEST_NUMBER = 1_000_000
LARGEST_TOTAL = 10**15
DEEPEST_BRACKETS = 10
