_FIRST, _OTHER = {"K": 1, "B": 2, "S": 13, "M": 18}, {"B": 1, "S": 5}


def faces(rolls):
    """`SBB MS` is two of One Bullet's rolls: stars, blanks, moons and skulls. A digit is a d8."""
    return [
        int(letter) if letter.isdigit() else (_OTHER if index else _FIRST)[letter]
        for roll in rolls.split()
        for index, letter in enumerate(roll)
    ]
