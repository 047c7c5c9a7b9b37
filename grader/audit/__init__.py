"""Proves an assignment's checks sound, by grading answers whose verdict is known."""
