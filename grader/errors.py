"""Errors that reach the user as one line and exit status 2."""

from pathlib import Path


class InputError(Exception):
    """Bad usage or input. The message names the cause and, where there is one, the fix."""


def require_empty(folder: Path) -> None:
    """Refuse a destination at which anything could be overwritten."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} already holds files. Choose a new or empty folder.")
