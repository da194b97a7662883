"""The one kind of error that reaches people."""


class UnorefError(Exception):
    """Something a person can put right. The message names the cause and is shown with no traceback."""
