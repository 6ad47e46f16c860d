"""The one failure that stops a scan before it has findings."""


class UnusableInputError(Exception):
    """The input can't be scanned at all. The message is one line, with the cause and the remedy."""
