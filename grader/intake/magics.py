"""IPython's syntax as plain Python, line for line."""

import re
import textwrap

# Cell magics whose body is not Python. Under any other, such as %%time, the body counts.
_FOREIGN = {
    *("bash", "sh", "shell", "cmd", "script", "system", "sx", "!", "perl", "ruby", "R", "sql"),
    *("html", "HTML", "javascript", "js", "latex", "markdown", "svg", "writefile", "file"),
}
_CELL_MAGIC = re.compile(r"(?:[ \t]*(?:#.*)?\n)*[ \t]*%%(\w+|!)(.*)")
_ESCAPE = r"[%!?]|(?:pip3?|conda)[ ]+install[ ]|[\w.]+\?\??[ \t]*$|[\w., ]+=[ \t]*[%!]"
# Each starts with a fixed character, which makes it many times quicker to look for.
_HINTS = [
    re.compile(pattern)
    for pattern in (
        r"\n[ \t]*+(?:[%!?]|pip|conda)",
        r"=[ \t]*+[%!]",
        r"\?(?<=\w\?)\??[ \t]*+(?:\n|\Z)",
    )
]
_TOKEN = re.compile(
    rf"""^(?P<indent>[ \t]*+)(?P<escape>(?={_ESCAPE})(?:.*\\\n){{0,50}}.*)
    | \#.* | \\\n[ \t]*[%!]? | (?P<open>[(\[{{]) | (?P<close>[)\]}}])
    | (?P<quotes>'''|\"\"\")(?:\\[\s\S]|[^\\])*?(?:(?P=quotes)|\Z)
    | '(?:\\[\s\S]|[^\\'\n])*+'? | "(?:\\[\s\S]|[^\\"\n])*+"?
    """,
    re.MULTILINE | re.VERBOSE,
)
_MAGIC = re.compile(r"(?P<target>[\w., ]+=[ \t]*)?(?:%(?P<name>\w+)[ \t]*(?P<rest>.*))?", re.DOTALL)


def python_cell(text: str) -> str:
    """A notebook cell as plain Python with the same line numbers."""
    if text[:1] in (" ", "\t"):  # IPython runs a cell that is indented as a whole
        text = textwrap.dedent(text)
    if "%%" in text and (magic := _CELL_MAGIC.match(text)):
        if magic[1] in _FOREIGN and not (magic[1] == "script" and "python" in magic[2]):
            return "\n" * text.count("\n")
        return "\n" * magic[0].count("\n") + python_cell(text[magic.end() :])
    return python_lines(text)


def written_file(text: str) -> tuple[str, str, bool] | None:
    """For a %%writefile cell: the file's name, its text on the same lines, and if it appends."""
    magic = _CELL_MAGIC.match(text) if "%%" in text else None
    if not magic or magic[1] not in ("writefile", "file"):
        return None
    name, appends = re.subn(r"(?:^| )(?:-a|--append)(?= |$)", "", magic[2])
    return name.strip(" \t'\""), "\n" * magic[0].count("\n") + text[magic.end() :], bool(appends)


def python_lines(text: str) -> str:
    """Replace magics and shell lines, but nothing inside strings or brackets."""
    lines = f"\n{text}"
    if not any(hint.search(lines) for hint in _HINTS):
        return text
    pieces, done, position, depth = [], 0, 0, 0
    while token := _TOKEN.search(text, position):
        position = token.end()
        if token["escape"] is None:
            depth = max(0, depth + bool(token["open"]) - bool(token["close"]))
        elif depth:  # an operator at the start of a continued line
            position = token.start("escape") + 1
        else:
            pieces += [text[done : token.start("escape")], _plain(token["escape"])]
            done = position
    return "".join([*pieces, text[done:]])


def _plain(line: str) -> str:
    magic = _MAGIC.match(line)
    assert magic  # every part of the pattern is optional
    target, name, rest = magic.groups(default="")
    if name == "time" and rest:
        return target + rest
    if name == "run" and (script := re.search(r"(\w+)\.(?:py|ipynb)\b", rest)):
        code = f"from {script[1]} import *"
    else:
        code = f"{target}[]" if target else "pass"
    return code + "\n" * line.count("\n")
