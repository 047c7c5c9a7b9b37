"""Which file is graded for each question. docs/submissions.md states the rule."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from grader.assignment import Assignment, Exercise
from grader.intake import names
from grader.intake.candidates import Candidate

_Answers = dict[str, set[str]]  # question name -> the different answers given


@dataclass
class Choice:
    homes: dict[str, Candidate] = field(default_factory=dict)  # by question name
    scripts: dict[str, Candidate] = field(default_factory=dict)  # by exercise name
    written: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    attention: list[str] = field(default_factory=list)

    def flag(self, message: str) -> None:
        """The student and the TA both need to know."""
        self.notes.append(message)
        self.attention.append(message)


def choose(candidates: list[Candidate], assignment: Assignment) -> Choice:
    choice = Choice()
    candidates = _one_attempt(candidates, assignment, choice)
    for exercise in assignment.exercises:
        _choose_for(exercise, candidates, choice)
        _choose_written(exercise, candidates, choice)
    for candidate in candidates:
        for name, cell in sorted(candidate.not_code.items()):
            home = choice.homes.get(name)
            if name not in choice.written and not (home and name in home.work):
                choice.flag(
                    f"{name} is in cell {cell} of {candidate.path}, which is not a Python code "
                    "cell, so it was not run."
                )
    return choice


def _attempt_of(candidate: Candidate) -> str:
    """Its folder, and the timestamp in its name if there is one."""
    date = names.DATE.search(names.base_name(candidate.file))
    folder = names.folder_of(candidate.file)
    return (f"{folder}/" if folder else "") + (f"*{date[0]}*" if date else "")


def _one_attempt(
    candidates: list[Candidate], assignment: Assignment, choice: Choice
) -> list[Candidate]:
    """Drop, whole, each attempt that answers a question differently from a better attempt."""
    attempts = defaultdict(list)
    for candidate in candidates:
        attempts[_attempt_of(candidate)].append(candidate)
    if len(attempts) < 2:
        return candidates
    questions = {question.name for question in assignment.questions}
    answers = {label: _answers(files, questions) for label, files in attempts.items()}
    kept: list[str] = []
    for label in _best_first({label: found for label, found in answers.items() if found}):
        rival = next((other for other in kept if _conflict(answers[label], answers[other])), None)
        if rival is None:
            kept.append(label)
            continue
        dropped = names.listed([candidate.path for candidate in attempts.pop(label)])
        graded = names.listed([candidate.path for candidate in attempts[rival]])
        choice.flag(f"There are two different attempts. Graded: {graded}. Not graded: {dropped}.")
    return [candidate for files in attempts.values() for candidate in files]


def _answers(candidates: list[Candidate], questions: set[str]) -> _Answers:
    answers = defaultdict(set)
    for candidate in candidates:
        work = candidate.work if candidate.bound & questions else {}
        for name, text in (work | candidate.written).items():
            if name in questions:
                answers[name].add(text)
    return answers


def _conflict(first: _Answers, second: _Answers) -> bool:
    return any(first[name].isdisjoint(second[name]) for name in first.keys() & second.keys())


def _best_first(attempts: dict[str, _Answers]) -> list[str]:
    # Names that differ only in their digits are dates or versions: the highest is the latest.
    numbered = len({re.sub(r"\d+", "0", label) for label in attempts}) == 1

    def rank(label: str) -> tuple[object, ...]:
        version = names.numbers(label)
        size, depth = len(attempts[label]), label.count("/")
        current, final = not names.says_old(label), names.says_final(label)
        return current, version if numbered else (), size, final, -depth, version

    return sorted(sorted(attempts), key=rank, reverse=True)


def _choose_for(exercise: Exercise, candidates: list[Candidate], choice: Choice) -> None:
    questions = [question.name for question in exercise.questions]
    relevant = [c for c in candidates if not c.bound.isdisjoint(questions) or _is_for(c, exercise)]
    if len(relevant) > 1:
        relevant.sort(key=lambda candidate: _rank(candidate, exercise), reverse=True)
    named = next((c for c in relevant if _is_for(c, exercise) and not c.is_notebook), None)
    if named:
        choice.scripts[exercise.name] = named
    conflicts = defaultdict(list)
    for name in questions:
        real = [c for c in relevant if name in c.work] if len(relevant) > 1 else []
        home = real[0] if real else _likely_home(name, relevant, candidates)
        if home:
            choice.homes[name] = home
        for other in real[1:]:
            if other.work[name] != real[0].work[name]:
                conflicts[real[0].path, other.path].append(name)
    for (graded, other_path), differing in conflicts.items():
        choice.flag(
            f"{graded} and {other_path} answer {names.listed(differing)} differently. "
            f"Graded: {graded}."
        )


def _is_for(candidate: Candidate, exercise: Exercise) -> bool:
    return names.likeness(candidate.file, exercise.name) >= 2


def _rank(candidate: Candidate, exercise: Exercise) -> tuple[object, ...]:
    answers = sum(question.name in candidate.work for question in exercise.questions)
    return (
        bool(answers),
        not names.says_old(names.base_name(candidate.file)),
        answers,
        names.says_final(names.base_name(candidate.file)),
        names.likeness(candidate.file, exercise.name),
        -candidate.file.count("/"),
        names.numbers(candidate.file),
    )


def _likely_home(
    name: str, relevant: list[Candidate], candidates: list[Candidate]
) -> Candidate | None:
    """The name may be imported, or bound in a way that only running the file will show."""
    if len(relevant) == 1 and name in relevant[0].bound:
        return relevant[0]
    mentioning = (candidate for candidate in relevant or candidates if candidate.mentions(name))
    return next(mentioning, relevant[0] if relevant else None)


def _choose_written(exercise: Exercise, candidates: list[Candidate], choice: Choice) -> None:
    """The marker sees every different answer, that of the graded notebook first."""
    for question in exercise.questions:
        found = [candidate for candidate in candidates if question.name in candidate.written]
        found.sort(key=lambda candidate: candidate not in choice.homes.values())
        texts = {candidate.written[question.name]: candidate.path for candidate in found}
        if len(texts) > 1:
            parts = [f"From {path}:\n\n{text}" for text, path in texts.items()]
            choice.written[question.name] = "\n\n".join(parts)
        elif texts:
            choice.written[question.name] = next(iter(texts))
