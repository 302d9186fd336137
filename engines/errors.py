"""The ways in which work stops early."""


class LecternError(Exception):
    """A failure that the user can act on. The message is one line that names the cause and the remedy."""


class Cancelled(BaseException):
    """Raised by a progress callback to stop work. Not an Exception, so that no library swallows it."""


class NotCached(Exception):
    """A quick step needs something that a long step has to build first."""


class TooLittleToLearn(LecternError):
    """There are too few examples to train a model. The message says what is needed."""
