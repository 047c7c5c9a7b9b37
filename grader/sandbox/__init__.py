"""Where student code runs.

    judge ── launcher ──▶ server (has imported numpy and torch; holds no answers)
      │                     │ forks, once per submission and again after a mishap
      └──── session ◀─────▶ worker (confines itself, then loads the student's code)

The judge trusts nothing that a worker sends once student code has run there.
"""
