"""Grades a whole class into a results folder."""

from grader.batch.grading import Summary, grade_class

__all__ = ["Summary", "grade_class"]
