from rules.core.play import Move


class Arrange(Move, stored=None):
    """Whatever a test needs done to the table."""

    how: object

    def apply(self, play):
        self.how(play)
