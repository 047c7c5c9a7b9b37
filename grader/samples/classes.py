"""Writes a synthetic class to disk, for the demo and the benchmarks."""

import functools
import json
import random
import re
from pathlib import Path

from grader.assignment import Assignment, Question
from grader.samples.composer import Composer, Variant

Answers = dict[str, str]  # question name -> code


class SampleClass:
    def __init__(self, assignment: Assignment, seed: int = 0, unusual: float = 0.7) -> None:
        """`unusual` is the share of right answers that are alternatives to the solution."""
        self.assignment, self.random, self._unusual = assignment, random.Random(seed), unusual
        self._composer = Composer(assignment)
        self._variants = functools.cache(self._composer.variants)
        self._code: dict[tuple[str, str], str] = {}

    def solved(self) -> Answers:
        return {q.name: self._write(self._composer.solution(q)) for q in self.assignment.questions}

    def attempt(self, wrong: float) -> Answers:
        """Each answer is a known mistake with probability `wrong`, else any right way."""
        return {
            q.name: self._abridge(q) if q.kind == "written" else self._write(self._pick(q, wrong))
            for q in self.assignment.questions
        }

    def save_scripts(self, folder: Path, answers: Answers) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, template in self._composer.templates.items():
            (folder / f"{name}.py").write_text(template.script(answers), encoding="utf-8")

    def save_notebook(self, path: Path, answers: Answers, *further_cells: str) -> None:
        cells = []
        for template in self._composer.templates.values():
            cells += [_cell("markdown", template.introduction), _cell("code", template.imports)]
            for block in template.blocks:
                code = (
                    answers.get(block.question.name, block.code) if block.question else block.code
                )
                cells += [_cell("markdown", block.text), _cell("code", code)]
        cells += [_cell("code", text) for text in further_cells]
        notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(notebook, indent=1), encoding="utf-8")

    def _abridge(self, question: Question) -> str:
        """The first few sentences of the model answer."""
        model = getattr(self.assignment.module(question.exercise), question.name)
        sentences = re.split(r"(?<=\.)\s", model.strip())
        return (
            f"{question.name} = {' '.join(sentences[: self.random.randint(1, len(sentences))])!r}"
        )

    def _pick(self, question: Question, wrong: float) -> Variant:
        if (mistakes := self._variants(question, "mistakes")) and self.random.random() < wrong:
            return self.random.choice(mistakes)
        alternatives = self._variants(question, "alternatives")
        if alternatives and self.random.random() < self._unusual:
            return self.random.choice(alternatives)
        return self._composer.solution(question)

    def _write(self, variant: Variant) -> str:
        key = variant.question.name, variant.label
        if key not in self._code:
            self._code[key] = self._composer.code(variant, linked=variant.label == "solution")
        return self._code[key]


def _cell(kind: str, text: str) -> dict[str, object]:
    extra: dict[str, object] = {"outputs": [], "execution_count": None} if kind == "code" else {}
    return {"cell_type": kind, "metadata": {}, "source": text} | extra
