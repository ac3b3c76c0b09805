class Refusal(Exception):
    """A move that cannot be made. The message is plain text: the cause, then what to do.

    `channel` names a place the user should go to.
    """

    def __init__(self, message: str, *, channel: int | None = None) -> None:
        super().__init__(message)
        self.channel = channel
