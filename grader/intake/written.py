"""Written answers in a notebook's Markdown cells."""

import re
from collections.abc import Iterator

from grader.intake.notebooks import RawCell

_PLACEHOLDER = re.compile(r"[*_]*Write your answer here\.?[*_]*")
_PROMPT = re.compile(r"#+ .*\([\d.]+ points?\)")  # the handout's heading for a question


def written_answers(cells: list[RawCell], questions: list[str]) -> dict[str, str]:
    runs = list(_runs(cells))
    answers = {}
    for name in questions:
        spelled = name.replace("_", r"\\?_")  # some editors escape underscores
        named = rf"(?<!\w)_*{spelled}(?![^\W_])[*_`:.) \t]*"
        # A question's own heading may name it too, so a cell that says "Answer" comes first.
        for label in (rf"(?i:.*answer).*?{named}", rf".*?{named}"):
            if found := [text for run in runs for text in _labelled(*run, name, label)]:
                break
        else:
            found = [text for run in runs for text in _unlabelled(*run, name)]
        texts = (_PLACEHOLDER.sub("", text).strip() for text in found)
        if answer := "\n\n".join(dict.fromkeys(filter(None, texts))):
            answers[name] = answer
    return answers


def _runs(cells: list[RawCell]) -> Iterator[tuple[list[str], str]]:
    """Each run of Markdown cells, with the code cell that ends it."""
    run: list[str] = []
    for cell in [*cells, RawCell(0, True, "")]:
        if not cell.is_code:
            run.append(cell.text.strip())
        elif run:
            yield run, cell.text
            run = []


def _checks(code: str, name: str) -> bool:
    return code.split(maxsplit=2)[:2] == ["%check", name]


def _labelled(run: list[str], code: str, name: str, label: str) -> Iterator[str]:
    """What follows the label, in its own cell and in any that the student added under it."""
    inside = False
    for text in run:
        if match := re.match(label, text[:300]):
            inside = True
            yield text[match.end() :]
        elif text.startswith(("#", "**Answer")) and not _checks(code, name):
            inside = False
        elif inside:
            yield text


def _unlabelled(run: list[str], code: str, name: str) -> list[str]:
    """Where the label was typed over: whatever lies between the question and its `%check`."""
    prompts = [index for index, text in enumerate(run) if _PROMPT.match(text[:300])]
    return run[prompts[-1] + 1 :] if prompts and _checks(code, name) else []
