"""The IPython extension behind `%check`. To final grading, a magic is an empty statement."""

import atexit
import contextlib
import os
from pathlib import Path
from typing import Any

from grader.errors import InputError
from grader.handout.folder import Handout, require_handout
from grader.intake.limits import Refused
from grader.intake.notebooks import read_cells
from grader.selfcheck.cells import Run, Slot, overlay
from grader.selfcheck.checker import Checker, open_checker
from grader.selfcheck.work import read_one

_SAVE_FIRST = "A written answer is seen here once the notebook is saved."


def load_ipython_extension(shell: Any) -> None:
    kernel = _Kernel(shell, require_handout(Path()))
    shell.events.register("pre_run_cell", kernel.note_run)
    shell.register_magic_function(kernel.check, magic_name="check")
    atexit.register(kernel.close)


class _Kernel:
    def __init__(self, shell: Any, handout: Handout) -> None:
        self._shell, self._handout = shell, handout
        self._runs = [Run(text) for text in shell.history_manager.input_hist_raw if text]
        self._deleted: set[str] = set()
        self._stack = contextlib.ExitStack()
        self._checker: Checker | None = None
        self._start = Path.cwd()

    def note_run(self, info: Any) -> None:
        if not info.store_history:  # the front end's own code
            return
        metadata = (getattr(self._shell, "parent_header", None) or {}).get("metadata") or {}
        cell = metadata.get("cellId") or metadata.get("colab", {}).get("cell_id")
        self._deleted = {*self._deleted, *metadata.get("deletedCells", ())} - {cell}
        self._runs.append(Run(info.raw_cell, cell))

    def check(self, line: str) -> None:
        """Run the public checks of the named questions or exercises; of all, if none is named."""
        try:
            print(self._report(line.partition("#")[0].split()))
        except InputError as error:
            print(f"Error: {error}")
        except BaseException:  # an interrupt can leave the server halfway through a request
            self.close()
            raise

    def close(self) -> None:
        self._checker = None
        self._stack.close()

    def _report(self, names: list[str]) -> str:
        assignment, path = self._handout.assignment, self._path()
        asked = assignment.select(*names)
        if self._checker is None:
            opened = open_checker(self._handout, assignment.questions)
            self._checker = self._stack.enter_context(opened)
        questions = {question.name for question in assignment.questions}
        content = overlay(_saved(path), self._runs, self._deleted, questions)
        report = self._checker.check(read_one(path, content, assignment), asked)
        self._checker.get_ready()
        unseen = any(row.question.kind == "written" for row in report.failures)
        return f"{report.text()}\n{_SAVE_FIRST}" if unseen else report.text()

    def _path(self) -> Path:
        """The notebook's file, where Jupyter or VS Code names it."""
        named = self._shell.user_ns.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME")
        if named and (path := self._start / Path(named).name).is_file():
            return path
        return self._handout.root / f"{self._handout.assignment.name}.ipynb"


def _saved(path: Path) -> list[Slot]:
    try:
        return [Slot(cell.id, cell.text, cell.is_code) for cell in read_cells(path.read_bytes())]
    except (OSError, Refused):  # the cells that were run are all there is to go on
        return []
