"""Plain dice notation, such as `4d6k3` or `1d20+5>=15`, which belongs to no game."""
