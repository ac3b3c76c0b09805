"""How the database lets us down."""


class StorageError(Exception):
    """The database can't be used. The message is one line for whoever hosts the bot."""


class Unavailable(StorageError):
    """It is full, locked or out of reach for now, and the transaction was rolled back."""


class Unconfirmed(Unavailable):
    """The line went dead during a commit, which may or may not have gone through."""


def cause_of(error: BaseException) -> str:
    """The driver's own words, without the statement that SQLAlchemy adds."""
    cause = getattr(error, "orig", None) or error
    return " ".join(str(cause.__cause__ or cause).split())[:200] or type(cause).__name__
