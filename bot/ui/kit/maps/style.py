"""The sizes and colours that every map has."""

# Sizes are given in points: the pixels of a phone that is 390 wide.
PT = 2.5
WIDTH = round(390 * PT)
SMALL_PRINT = round(11 * PT)

NIGHT, BORDER, PALE = "#111324", "#22242f", "#d5d8e6"
TILES, GROUT = ("#efe4c8", "#e8dbbb"), "#3c2d14"
STONE, MORTAR, WALL = "#4d5470", "#3d435b", "#8d96bb"
WOOD, DARK_WOOD, DOOR = "#d9a866", "#6b4420", "#f08c2e"
MOVE, ATTACK = "#5fe0ff", "#ff4d4d"
