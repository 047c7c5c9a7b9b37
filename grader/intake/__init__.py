"""From an LMS download to each student's work as text. Nothing here runs or writes anything."""

from grader.intake.download import Download, open_download
from grader.intake.entry import Entry
from grader.intake.magics import python_cell
from grader.intake.reading import read_submission, read_work

__all__ = ["Download", "Entry", "open_download", "python_cell", "read_submission", "read_work"]
