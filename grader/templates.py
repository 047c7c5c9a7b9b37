"""Derives a template from a solved exercise. Only what is known to be safe is copied."""

import ast
import io
import tokenize
from collections.abc import Mapping
from dataclasses import dataclass

from grader.assignment import Assignment, Exercise, Question
from grader.errors import InputError
from grader.loading.statements import defined_name

_BLANKS = {"formula": 'r""', "answer": "None", "choice": '""', "written": 'r"""\n"""'}


@dataclass(frozen=True)
class Block:
    question: Question | None  # None for something given
    text: str  # Markdown, from the comments above it
    code: str


@dataclass(frozen=True)
class Template:
    introduction: str  # Markdown
    header: str  # the docstring as written
    imports: str
    blocks: tuple[Block, ...]

    def script(self, answers: Mapping[str, str] = {}) -> str:
        """The text of `<exercise>.py`, with the code in `answers` in place of those blanks."""
        text = "\n\n".join(filter(None, (self.header, self.imports)))
        after_function = False
        for block in self.blocks:
            code = answers.get(block.question.name, block.code) if block.question else block.code
            is_function = block.code.startswith(("def ", "class ", "@"))
            comment = "".join(f"# {line}".rstrip() + "\n" for line in block.text.splitlines())
            text += "\n" * (3 if is_function or after_function else 2) + comment + code
            after_function = is_function
        return text.lstrip() + "\n"


def template(assignment: Assignment, exercise: Exercise) -> Template:
    path = assignment.folder / f"{exercise.name}.py"
    source = path.read_text(encoding="utf-8-sig")
    try:
        return _derive(source, exercise)
    except (SyntaxError, ValueError) as error:
        raise InputError(f"{path}: {error}") from error


def _derive(source: str, exercise: Exercise) -> Template:
    module, lines = ast.parse(source), source.split("\n")
    introduction = ast.get_docstring(module)
    questions = {question.name: question for question in exercise.questions}
    header, imports, blocks, end = "", "", [], 0
    for node in module.body:
        start = min([node.lineno, *(each.lineno for each in getattr(node, "decorator_list", []))])
        above, end = lines[end : start - 1], node.end_lineno or start
        text = "\n".join(line[1:].removeprefix(" ") for line in above if line.startswith("#"))
        name = defined_name(node)
        if introduction is not None and node is module.body[0]:
            header = _segment(source, node)
        elif isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and not node.level):
            imports += "\n" * (1 + ("" in above)) + _segment(source, node)
        elif name in questions:
            blocks.append(Block(questions[name], text, _blank(source, node, questions[name])))
        elif name in exercise.given:
            blocks.append(Block(None, text, "\n".join(lines[start - 1 : end])))
        elif not (name and name.startswith("_")):
            raise ValueError(
                f"line {start} is neither a question, nor listed as `given`, nor named with a "
                "leading underscore, so it is unclear whether students may see it."
            )
    if absent := questions.keys() - {block.question.name for block in blocks if block.question}:
        raise ValueError(f"`{absent.pop()}` is in assignment.toml but is not defined here.")
    return Template(introduction or "", header, imports.strip(), tuple(blocks))


def _blank(source: str, node: ast.stmt, question: Question) -> str:
    if isinstance(node, ast.FunctionDef) != (question.kind == "function"):
        raise ValueError(f"by its name, `{question.name}` should be a {question.kind}.")
    if not isinstance(node, ast.FunctionDef):
        return f"{question.name} = {_BLANKS[question.kind]}"
    body = [_segment(source, node.body[0])] if ast.get_docstring(node) else []
    return "\n    ".join([_signature(_segment(source, node)), *body, "raise NotImplementedError"])


def _signature(function: str) -> str:
    """From `def` to its colon, as it was laid out but without comments."""
    lines, depth = function.split("\n"), 0
    for token in tokenize.generate_tokens(io.StringIO(function).readline):
        row, column = token.start
        if token.type == tokenize.COMMENT:
            lines[row - 1] = lines[row - 1][:column].rstrip()
        elif token.type == tokenize.OP:
            depth += (token.string in "([{") - (token.string in ")]}")
            if token.string == ":" and depth == 0:
                break
    return "\n".join([*lines[: row - 1], lines[row - 1][: column + 1]])


def _segment(source: str, node: ast.stmt) -> str:
    return ast.get_source_segment(source, node) or ""
