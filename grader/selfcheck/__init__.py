"""A student's own checking: `grader check`, pytest, the notebook's `%check` and CI."""
