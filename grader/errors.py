"""Errors that reach the user as one line and exit status 2."""


class InputError(Exception):
    """Bad usage or input. The message names the cause and, where there is one, the fix."""
