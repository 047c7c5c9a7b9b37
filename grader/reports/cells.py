"""Text for the cells of spreadsheets that people open."""

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def safe_cell(text: str) -> str:
    """`text`, behind an apostrophe if a spreadsheet could take it for a formula."""
    risky = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(_FORMULA_STARTS)
    return f"'{text}" if risky else text
