"""A bundle's `__main__.py`. Python is started on the bundle with -I, so no student's file is on
its path."""

import logging
import os
import sys
from pathlib import Path

from grader.assignment import load_assignment
from grader.errors import InputError
from grader.threads import ONE_CPU_THREAD


def main(bundle: Path, platform: str, *options: str) -> int:
    os.environ.update(ONE_CPU_THREAD)  # before numpy or torch is imported
    from grader.hosted import gradescope, markus
    from grader.hosted.judging import Ungraded
    from grader.sandbox.launchers import SandboxError

    folder = Path.cwd()
    os.chdir(bundle)  # pytest and the libraries look for settings in the working directory
    details = "--details" in options
    if platform == "markus" and not details:  # students can read stderr, and a traceback has code
        logging.getLogger("grader").disabled = True
    try:
        assignment = load_assignment(bundle / "assignment")
        if platform == "gradescope":
            gradescope.run(assignment, folder)
        else:
            markus.run(assignment, folder, details)
    except (InputError, SandboxError, Ungraded) as error:
        print(f"Not graded, which is not a zero. Tell the staff: {error}", file=sys.stderr)
        return 3
    return 0


if __name__ == "__main__":
    sys.exit(main(Path(__file__).parent.resolve(), *sys.argv[1:]))
