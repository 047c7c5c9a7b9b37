def grade() -> None:
    """Grade a class."""
